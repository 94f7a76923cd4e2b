//! A bout as people are shown it.

use super::view::BoutsView;
use super::{Card, Event, Level};
use crate::diagnostic::words::counted;
use crate::play::engine::Describe;
use crate::play::scene::{Area, Choice, Measure, Pile, Scene, SeenCard, SeenSide, SeenStat, Verb};

/// The key of one of the copies of a design in the player's hand.
fn key(card: Card, copy: usize) -> String {
    format!("hand {card} {copy}")
}

impl BoutsView<'_, '_> {
    fn seen(&self, key: String, card: Card) -> SeenCard {
        let design = &self.game.setup.pile[card];
        SeenCard::new(key, &design.name, 0, design.level.to_string())
    }

    /// Both sides, with these piles and this HP.
    fn sides(&self, hp: [Level; 2], piles: &dyn Fn(usize) -> Vec<Pile>) -> Vec<SeenSide> {
        let setup = self.game.setup;
        let side = |player: usize| {
            let (hp, wins) = (hp[player], self.game.wins[player]);
            let life = SeenStat {
                measure: Measure::Hp,
                now: hp.percent(),
                full: setup.start_hp.percent(),
            };
            SeenSide {
                player,
                status: format!("{hp} HP, {} won", counted(wins, "bout")),
                stats: vec![
                    life,
                    Measure::Wins.of(wins as i64, setup.wins_needed as i64),
                ],
                piles: piles(player),
            }
        };
        vec![side(1 - self.player), side(self.player)]
    }

    fn piles(&self, player: usize) -> Vec<Pile> {
        let game = self.game;
        let laid = game.laid.filter(|_| game.attacker == player);
        let (mut battle, mut hand) = (Pile::new(Area::Battle, []), Pile::new(Area::Hand, []));
        battle.free = usize::from(laid.is_none());
        if player == self.player {
            let own = laid.map(|card| self.seen(format!("battle {player}"), card));
            battle.cards.extend(own);
            let copies = game.hands[player].chunk_by(|a, b| a == b);
            let copies = copies.flat_map(|alike| alike.iter().enumerate());
            hand.cards = Vec::from_iter(copies.map(|(copy, &it)| self.seen(key(it, copy), it)));
        } else {
            (battle.hidden, hand.hidden) = (1 - battle.free, game.hands[player].len());
        }
        vec![battle, hand]
    }
}

impl Describe for BoutsView<'_, '_> {
    fn scene(&self, _players: usize) -> Scene {
        let game = self.game;
        let pile = counted(game.left.into(), "card");
        let question = if self.attacks() {
            "Pick a card to attack with."
        } else {
            "An attack lies face down. Pick a card to block with."
        };
        Scene {
            title: Some(format!("Bout {}, with {pile} in the pile", game.bouts + 1)),
            sides: self.sides(game.hp, &|player| self.piles(player)),
            question: question.to_owned(),
            by_hand: None,
        }
    }

    fn showdown(&self) -> Option<Scene> {
        let battle = self.game.last.filter(|_| self.game.laid.is_none())?;
        let piles = |player: usize| {
            let card = self.seen(format!("battle {player}"), battle.cards[player]);
            vec![Pile::new(Area::Battle, [card])]
        };
        Some(Scene {
            title: Some(format!("Bout {}", battle.bout + 1)),
            sides: self.sides(battle.hp, &piles),
            ..Scene::default()
        })
    }

    fn choice(&self, card: Card) -> Choice {
        let (verb, caption) = match self.attacks() {
            true => (Verb::Attack, "Attack"),
            false => (Verb::Block, "Block"),
        };
        Choice {
            detail: Some(format!("with {}", self.game.level(card))),
            area: Some(Area::Battle),
            ..Choice::new(verb, caption, key(card, 0))
        }
    }

    fn label(&self, card: Card) -> String {
        let design = &self.game.setup.pile[card];
        format!("{} ({})", design.name, design.level)
    }

    fn tell(&self, event: &Event, names: &[String]) -> Option<String> {
        Some(match *event {
            Event::Start { .. } => return None,
            Event::Deal { .. } => "  New hands are dealt.".to_owned(),
            Event::Battle {
                attacker,
                attack,
                block,
                sudden,
                ..
            } => {
                let [ours, theirs] = self.game.setup.losses(attack, block).map(Level);
                let (attacker, blocker) = (names.get(attacker)?, names.get(1 - attacker)?);
                let result = match (ours, theirs) {
                    (Level(0), Level(0)) => "Nobody is hurt".to_owned(),
                    (Level(0), _) => format!("{blocker} loses {theirs}"),
                    _ => format!("{attacker} loses {ours}"),
                };
                let opening = if sudden { "Sudden death! " } else { "" };
                format!(
                    "  {opening}{attacker} attacks with {attack}, {blocker} blocks with {block}. {result}."
                )
            }
            Event::Bout {
                winner: Some(winner),
            } => format!("{} wins the bout.", names.get(winner)?),
            Event::Bout { winner: None } => "The bout is drawn.".to_owned(),
        })
    }
}
