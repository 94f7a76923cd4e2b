//! Legal Thingamabobers decks with random powers, as the text of a card file. It is for tests and
//! benchmarks, and needs nothing but `rand`.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

// In these lines, `E` is an enemy target, `A` a friendly one and `N` an amount.

/// States that are good for a card, and those that are bad for it. They can always work, or last.
#[rustfmt::skip]
const BOONS: &[&str] = &[
    "A gets +N attack", "A gets +N defense", "A gets +1 attack for each of my defeated cards",
    "A gets +1 attack for each card I defeat", "A ignores defense", "A deals double damage to fire cards",
    "A deals 1 more damage", "A takes 1 less damage from attacks", "A takes half damage from powers",
    "A cannot be harmed by powers", "A cannot be harmed by ice cards", "A cannot be stunned",
    "A cannot be poisoned", "A takes at most 2 damage", "enemies must attack A",
];
#[rustfmt::skip]
const CURSES: &[&str] = &[
    "E gets -N attack", "E gets -N defense", "E's defense becomes 1", "E cannot use powers", "E cannot switch",
    "E cannot be healed", "E has no powers", "E takes 1 more damage", "E takes double damage from powers",
    "E deals 1 less damage", "E deals half damage",
];
/// States that would decide a game if they never ended.
#[rustfmt::skip]
const FLEETING: &[&str] = &["A cannot be attacked", "A cannot be harmed", "E cannot attack", "E cannot act"];
#[rustfmt::skip]
const DEEDS: &[&str] = &[
    "deal N damage to E", "deal N damage to E", "deal 1 damage to everyone", "poison E", "poison E forever",
    "deal 1 damage to E each turn for 2 turns", "deal 2 damage to a card in their deck", "heal A by N",
    "heal a card in my deck by 2", "stun E for 1 turn", "shield A from N damage", "attack E",
    "attack enemy twice", "attack E ignoring defense", "switch out E", "eat any card with 2 hearts or fewer",
    "swap defense with enemy", "swap enemy's attack and defense", "steal 1 attack from E", "steal 1 heart from E",
    "enemy loses half its hearts", "cure A", "copy enemy's powers", "self gets 1 counter", "self loses 1 counter",
    "E gets the tag fire", "look at their deck", "wait 1 turn, then deal 5 damage", "deal N damage to E in 2 turns",
    "flip a coin, if heads deal 4 damage, otherwise deal 1 damage to self", "roll a die, if the roll is 4 or more stun E",
    "flip 3 coins, deal 1 damage for each heads", "deal 3 damage every 3 turns",
    "rock paper scissors, 4 damage if I win, 2 to me if I lose", "deal 2 damage or heal self by 2",
];
/// These have one use or two, unless the decks are wild.
#[rustfmt::skip]
const FEATS: &[&str] = &[
    "defeat E", "swap hearts with enemy", "E's hearts become 2", "revive with 2 hearts", "make 2 slimes",
    "make a copy of self", "self turns into a dragon with 6 hearts and 5 attack", "turn enemy into a frog",
    "self turns into a copy of enemy", "E joins my team", "attack enemy, take another turn", "A acts on entry",
    "revive all with 1 heart", "enemy joins my team, I join their team", "win the game if I survive 8 turns",
];
#[rustfmt::skip]
const ENEMIES: &[&str] = &["enemy", "enemy", "enemy", "enemies", "the weakest enemy", "fire enemies"];
const ALLIES: &[&str] = &["self", "self", "self", "ally", "allies", "other allies"];
const AMOUNTS: &[&str] = &[
    "1",
    "1",
    "2",
    "2",
    "3",
    "half my attack",
    "my counters plus 1",
];
#[rustfmt::skip]
const LASTS: &[&str] = &["for 1 turn", "for 2 turns", "until a coin shows heads", "for 2 turns"];
const LONGER: &[&str] = &["", "until it is attacked", "until it is damaged", "forever"];
#[rustfmt::skip]
const TRIGGERS: &[&str] = &[
    "entering", "turn starts", "turn ends", "attacking", "attacked", "damaged", "deals damage", "defeats a card",
    "healed", "an ally enters", "an ally is attacked", "an ally is damaged", "an ally is defeated",
    "an enemy enters", "their turn starts", "an enemy uses a power", "an enemy is defeated",
];
/// Abilities whose trigger and effect belong together.
#[rustfmt::skip]
const REFLEXES: &[&str] = &[
    "when: defeated, effect: deal N damage to attacker", "when: defeated, uses: 1, effect: make 2 slimes",
    "when: would be defeated, uses: 1, effect: survive with 1 heart", "when: attacked, chance: 1 in 3, effect: dodge",
    "when: damaged, effect: deal half the damage to attacker", "when: switched out, effect: heal self by 1",
    "when: an enemy enters, effect: deal 1 damage to that card", "effect: self acts on entry",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &["hearts <= 3", "enemy is fire", "enemy has more hearts than me", "turn >= 3", "I am hurt"];
#[rustfmt::skip]
const COSTS: &[&str] = &["1 heart", "2 hearts", "1 defense", "half my hearts", "stun self for 1 turn", "1 heart, 1 attack"];

/// Which powers a deck may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Powers {
    /// As a careful child would make them: what could decide a game has few uses, or soon ends.
    Tame,
    /// With no such care, so that some games have no end.
    Wild,
}

/// The cards `NAME 1`, `NAME 2` and so on, and a deck `NAME` with one of each. It gives no error,
/// but may give warnings.
pub fn random_deck(rng: &mut impl Rng, name: &str, size: usize, powers: Powers) -> String {
    let mut text = String::new();
    for number in 1..=size {
        let (hearts, attack) = (rng.random_range(3..=8), rng.random_range(1..=7));
        let defense = rng.random_range(0..=(10 - attack).min(5));
        text += &format!(
            "card \"{name} {number}\" {{\n  hearts: {hearts}, attack: {attack}, defense: {defense}\n"
        );
        text += pick(rng, &["", "", "  tags: fire\n", "  tags: ice\n"]);
        for at in 1..=rng.random_range(0..=2) {
            let (kind, body) = power(rng, powers == Powers::Wild);
            text += &format!("  {kind} \"Power {at}\" {{ {body} }}\n");
        }
        text += "}\n";
    }
    let cards = Vec::from_iter((1..=size).map(|number| format!("\"{name} {number}\"")));
    text + &format!("deck \"{name}\" {{ {} }}\n", cards.join(", "))
}

fn pick(rng: &mut impl Rng, all: &[&'static str]) -> &'static str {
    all.choose(rng).copied().unwrap_or_default()
}

/// A power's kind, and what stands in its braces.
fn power(rng: &mut impl Rng, is_wild: bool) -> (&'static str, String) {
    let state = |rng: &mut _| {
        let all = [BOONS, CURSES, if is_wild { FLEETING } else { BOONS }];
        let states = all.choose(rng).copied().unwrap_or_default();
        pick(rng, states)
    };
    let sort = rng.random_range(0..10);
    let mut body = match (sort, rng.random_range(0..10)) {
        (0, _) => pick(rng, REFLEXES).to_owned(),
        (1 | 2, _) => format!("effect: {}", state(rng)),
        (_, 0) => format!("effect: {} {}", pick(rng, FLEETING), pick(rng, LASTS)),
        (_, 1) => format!("effect: {} {}", state(rng), pick(rng, LASTS)),
        (_, 2) => format!("effect: {} {}", state(rng), pick(rng, LONGER)),
        (_, 3) if is_wild => format!("effect: {}", pick(rng, FEATS)),
        (_, 3) => format!(
            "uses: {}, effect: {}",
            rng.random_range(1..=2),
            pick(rng, FEATS)
        ),
        _ => format!("effect: {}", pick(rng, DEEDS)),
    };
    // A power has one choice at most, and chooses one enemy.
    if sort > 2 && rng.random_ratio(1, 4) && !body.contains(" or ") {
        let others = Vec::from_iter(
            DEEDS
                .iter()
                .copied()
                .filter(|it| !it.contains("any card") && !it.contains("my deck")),
        );
        body += &format!(", effect: {}", pick(rng, &others))
            .repeat(usize::from(!body.contains("my deck")));
    }
    if sort > 0 && rng.random_ratio(1, 5) {
        body = format!("if: {}, {body}", pick(rng, CONDITIONS));
    }
    if sort > 2 && rng.random_ratio(1, 6) {
        body = format!(
            "chance: {}, {body}",
            pick(rng, &["1 in 2", "2 in 6", "75%"])
        );
    }
    let is_momentary = sort > 2;
    let enemy = if is_momentary && rng.random_ratio(1, 8) {
        "a random enemy"
    } else {
        pick(rng, ENEMIES)
    };
    let amount = if is_momentary && rng.random_ratio(1, 8) {
        "a die roll"
    } else {
        pick(rng, AMOUNTS)
    };
    let body = body
        .replace('E', enemy)
        .replace('A', pick(rng, ALLIES))
        .replace('N', amount);
    match sort {
        0..=2 => ("automatic ability", body),
        3..=5 => (
            "automatic ability",
            format!("when: {}, {body}", pick(rng, TRIGGERS)),
        ),
        6 | 7 => ("sacrifice", format!("cost: {}, {body}", pick(rng, COSTS))),
        _ => ("ability", body),
    }
}
