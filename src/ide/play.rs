//! Games at the table. Each call plays a [`Playthrough`] again from its seed, so the core keeps no game.

use super::analysis::Node;
use super::model::{
    BotView, Id, LogLine, PlayOptions, Playthrough, TableAction, TableCard, TablePile, TableScene,
    TableSide, TableView,
};
use super::{Analysis, Refusal, Workspace};
use crate::game::Play;
use crate::play::{
    Area, Choice, MatchRequest, Mode, Pairing, Pile, Players, Scene, SeenCard, Skill, Table, Turn,
};
use crate::project::Goal;

/// What replaying a playthrough's actions has told.
#[derive(Default)]
struct Story {
    log: Vec<LogLine>,
    undo: Option<usize>,
}

impl Workspace {
    /// `None` for a game that deckpress cannot play.
    pub fn play_options(&mut self) -> Option<PlayOptions> {
        let play = self.analysis().game().play?;
        let bot = |skill: &Skill| BotView {
            name: skill.name().to_owned(),
            help: skill.help().to_owned(),
        };
        Some(PlayOptions {
            shared_pile: play == Play::Bouts,
            double: play == Play::Duel,
            most_players: play.most_players(),
            by_hand: play == Play::Duel,
            bots: Skill::ALL.iter().map(bot).collect(),
            usual_bot: Skill::default().name().to_owned(),
        })
    }

    /// The game as the person in the seat `holder` may see it. With no holder, it shows no card.
    pub fn table(
        &mut self,
        game: &Playthrough,
        holder: Option<usize>,
    ) -> Result<TableView, Refusal> {
        let (mut pairing, players) = self.seat(game)?;
        let designs = |seat: usize| pairing.seats[seat].designs.iter().map(|&(card, _)| card);
        let decks = Vec::from_iter((0..pairing.seats.len()).map(|it| designs(it).collect()));
        let mut table = pairing.table(&players, game.seed.into());
        let Story { log, undo } = replay(&mut *table, &game.actions)?;
        let holder = holder.filter(|&seat| players.seats.get(seat) == Some(&None));
        let (turn, result) = match table.turn() {
            Turn::Person(seat) | Turn::Bot(seat) => (Some(seat), None),
            Turn::Over(result) => (None, Some(result)),
        };
        let is_asked = holder.is_some() && holder == turn;
        let moves = if is_asked { table.moves() } else { Vec::new() };
        let dealer = Dealer {
            analysis: &self.analysis(),
            decks: &decks,
            moves: &moves,
        };
        let scene = holder.map(|seat| {
            let mut scene = table.scene(seat);
            let deck = table.own_cards(seat);
            if let Some(own) = scene.sides.last_mut().filter(|_| !deck.is_empty()) {
                own.piles.push(Pile::new(Area::Deck, deck));
            }
            if !is_asked {
                (scene.question, scene.by_hand) = Default::default();
            }
            dealer.scene(scene)
        });
        let showdown = holder.and_then(|seat| table.showdown(seat));
        Ok(TableView {
            turn,
            result,
            winner: table.winner(),
            scene,
            showdown: showdown.map(|scene| dealer.scene(scene)),
            adjustable: is_asked && table.how_to_adjust().is_some(),
            moves,
            log,
            undo,
        })
    }

    /// The move of the bot whose turn it is.
    pub fn bot_move(&mut self, game: &Playthrough) -> Result<TableAction, Refusal> {
        let (mut pairing, players) = self.seat(game)?;
        let mut table = pairing.table(&players, game.seed.into());
        replay(&mut *table, &game.actions)?;
        // A bot is made anew for each move, so each move needs chance of its own.
        let index = table.think(u64::from(game.seed) << 32 | game.actions.len() as u64);
        let index = index.ok_or_else(|| Refusal::new("It is not a bot's turn."))?;
        Ok(TableAction::Move { index })
    }

    fn seat(&self, game: &Playthrough) -> Result<(Pairing, Players), Refusal> {
        let request = MatchRequest {
            decks: game.decks.clone(),
            mode: Some(if game.double {
                Mode::Double
            } else {
                Mode::Single
            }),
            force: game.force,
            ..MatchRequest::default()
        };
        let mut job = Self::job(Goal::Rules);
        job.request.documents = Some(self.caches.documents.clone());
        let matchups = job.matchups(&self.files, &request);
        let matchups = matchups.map_err(|run| Refusal::stopped(&run))?;
        let pairing = matchups.pairings().next().ok_or_else(Refusal::gone)??;
        let bot = Skill::ALL.into_iter().find(|it| it.name() == game.bot);
        let bot = bot.ok_or_else(|| Refusal::new("There is no such bot."))?;
        if game.names.len() != pairing.seats.len() {
            return Err(Refusal::new("Each player needs a name and a deck."));
        }
        let seats = (0..game.names.len()).map(|seat| (seat >= game.people).then_some(bot));
        let players = Players {
            names: game.names.clone(),
            seats: seats.collect(),
        };
        Ok((pairing, players))
    }
}

fn replay(table: &mut dyn Table, actions: &[TableAction]) -> Result<Story, Refusal> {
    let mut story = Story::default();
    story.hear(table, 0);
    for (at, action) in actions.iter().enumerate() {
        let is_person = matches!(table.turn(), Turn::Person(_));
        let made = match action {
            TableAction::Move { index } if is_person => {
                table.choose(*index).then_some(()).ok_or(None)
            }
            TableAction::Move { index } => table.replay(*index).then_some(()).ok_or(None),
            TableAction::ByHand { card, change } => table.adjust(&format!("{card} {change}")),
        };
        made.map_err(|reason| match reason {
            Some(reason) => Refusal::new(format!("That did not work: {reason}.")),
            None => Refusal::new("That move cannot be made now."),
        })?;
        if is_person {
            story.undo = Some(at);
        }
        story.hear(table, at + 1);
    }
    Ok(story)
}

impl Story {
    fn hear(&mut self, table: &mut dyn Table, actions: usize) {
        let line = |news: String| LogLine {
            heading: !news.starts_with(' '),
            text: news.trim_start().to_owned(),
            actions,
        };
        self.log.extend(table.take_news().into_iter().map(line));
    }
}

/// Gives the cards of a scene their designs.
struct Dealer<'a> {
    analysis: &'a Analysis,
    /// For each player, the designs in the deck, as indices into the collection's cards.
    decks: &'a [Vec<usize>],
    moves: &'a [Choice],
}

impl Dealer<'_> {
    fn scene(&self, scene: Scene) -> TableScene {
        let sides = scene.sides.into_iter().map(|side| TableSide {
            player: side.player,
            stats: side.stats,
            piles: side.piles.into_iter().map(|it| self.pile(it)).collect(),
            back: self.back(side.player),
        });
        TableScene {
            title: scene.title,
            sides: sides.collect(),
            question: scene.question,
            by_hand: scene.by_hand,
        }
    }

    fn pile(&self, pile: Pile) -> TablePile {
        let is_named = |card: &SeenCard| {
            let mut keys = self
                .moves
                .iter()
                .flat_map(|it| it.card.iter().chain(&it.targets));
            keys.any(|key| *key == card.key)
        };
        let has_twins = matches!(pile.area, Area::Hand | Area::Deck | Area::Defeated);
        let mut cards: Vec<TableCard> = Vec::new();
        for card in pile.cards {
            let twin = cards.last().filter(|last| {
                has_twins && last.name == card.name && last.stats == card.stats && !is_named(&card)
            });
            cards.push(TableCard {
                plays_as: twin.map_or(&card.key, |twin| &twin.plays_as).clone(),
                design: self.design(&card),
                key: card.key,
                name: card.name,
                stats: card.stats,
                notes: card.notes,
                powers: card.powers,
            });
        }
        TablePile {
            area: pile.area,
            cards,
            hidden: pile.hidden,
            free: pile.free,
        }
    }

    /// Two players may each have a card of one name, so a card's own deck is asked first.
    fn design(&self, card: &SeenCard) -> Option<Id> {
        let cards = &self.analysis.collection().cards;
        let own = self.decks.get(card.home).into_iter().flatten().copied();
        let mut all = own.chain(0..cards.len());
        let at = all.find(|&at| cards.get(at).is_some_and(|it| *it.record.name == card.name))?;
        Some(self.analysis.id(Node::Card(at)))
    }

    /// Backs that differ would give a hidden card away.
    fn back(&self, player: usize) -> Option<Id> {
        let deck = self.decks.get(player)?;
        let back = |&card: &usize| self.analysis.faces.get(card).map(|faces| &faces.back);
        let first = deck.first()?;
        let is_shared = deck.iter().all(|card| back(card) == back(first));
        is_shared.then(|| self.analysis.id(Node::Card(*first)))
    }
}
