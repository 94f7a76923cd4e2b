//! Powers as they are typed: their wording, and their mistakes.

mod phrases;
mod table;

use crate::MemoryFiles;
use crate::collection::{Gathered, Request, gather};
use crate::diagnostic::Severity;
use crate::language::Language;

fn read(power: &str) -> Gathered {
    let text = format!("card \"C\" {{\n hearts: 6, attack: 2, defense: 4\n {power}\n}}");
    let mut read = gather(
        &MemoryFiles::default().with("a.cards", text),
        &Request::new(vec!["a.cards".into()]),
    );
    let file = read.collection.cards[0].record.span.file;
    read.diagnostics
        .retain(|diagnostic| diagnostic.span.is_some_and(|span| span.file == file));
    read
}

fn wording(power: &str) -> String {
    let read = read(power);
    assert_eq!(read.diagnostics, [], "{power}");
    read.collection.cards[0].powers[0]
        .script
        .as_ref()
        .unwrap()
        .wording(&read.collection.game.language())
}

#[test]
fn every_effect_has_its_words() {
    for (effect, words) in [
        ("deal 3 damage to enemy", "Deal 3 damage to an enemy."),
        (
            "deal a die roll damage to enemies",
            "Roll a die and deal that much damage to all enemies.",
        ),
        ("heal self by 1", "Heal this card by 1 heart."),
        (
            "allies get +2 attack",
            "All your cards in play get +2 attack.",
        ),
        (
            "enemy gets -1 defense for 2 turns",
            "An enemy gets -1 defense for 2 turns.",
        ),
        ("stun enemy for 1 turn", "Stun an enemy for 1 turn."),
        (
            "shield ally from 3 damage",
            "Shield this card or an ally from the next 3 damage.",
        ),
        (
            "attack enemy, ignoring defense",
            "Attack an enemy, ignoring defense.",
        ),
        ("switch out enemy", "An enemy must switch out."),
        ("defeat other allies", "Defeat your other cards in play."),
        ("enemy’s attack becomes 0", "An enemy's attack becomes 0."),
        ("attack ally", "Attack an ally."),
        ("enemies cannot switch", "Enemies cannot switch."),
        (
            "self gets +a die roll attack",
            "Roll a die: this card gains that much attack.",
        ),
        (
            "enemies' attack becomes 0",
            "Each enemy's attack becomes 0.",
        ),
        ("enemies's hearts become 1", "Each enemy's hearts become 1."),
        (
            "swap hearts with enemy",
            "This card swaps hearts with an enemy.",
        ),
        (
            "self cannot be harmed for 1 turn",
            "This card cannot be harmed for 1 turn.",
        ),
        (
            "deal 1 damage to enemy each turn for 3 turns",
            "Deal 1 damage to an enemy as each of its next 3 turns starts.",
        ),
        (
            "revive with 3 hearts",
            "Return one of your defeated cards to your deck with 3 hearts.",
        ),
    ] {
        assert_eq!(
            wording(&format!("ability \"P\" {{ effect: {effect} }}")),
            words
        );
    }
}

#[test]
fn companions_are_worded_around_the_effects() {
    for (power, words) in [
        (
            "automatic ability \"P\" { when: damaged, effect: deal the damage to attacker }",
            "When this card takes damage, deal the same damage to the attacker.",
        ),
        (
            "automatic ability \"P\" { if: hearts < 3 and 2 <= attack, effect: self gets +1 attack, effect: self ignores defense }",
            "While this card has fewer than 3 hearts and it has at least 2 attack, it gets +1 attack and it ignores defense.",
        ),
        (
            "ability \"P\" { if: not hearts > 1, uses: 1, effect: stun enemy for 2 turns, effect: enemy cannot switch }",
            "If this card has at most 1 heart, stun an enemy for 2 turns, then that enemy cannot switch. Once a game.",
        ),
        (
            "ability \"P\" { chance: 1 in 2, effect: defeat enemy, otherwise: defeat self }",
            "Flip a coin. On heads, defeat an enemy. On tails, defeat this card.",
        ),
        (
            "ability \"P\" { chance: 2 in 6, effect: defeat enemy }",
            "Roll a die. On 5 or 6, defeat an enemy.",
        ),
        (
            "ability \"P\" { chance: 3 in 8, effect: defeat enemy }",
            "Roll an 8-sided die. On 6 or more, defeat an enemy.",
        ),
    ] {
        assert_eq!(wording(power), words);
    }
}

#[test]
fn other_languages_keep_their_grammar() {
    for (power, words) in [
        (
            "when: attacked, effect: deal 1 damage to attacker",
            [
                "Cuando esta carta es atacada, inflige 1 de daño al atacante.",
                "Wenn diese Karte angegriffen wird, füge dem Angreifer 1 Schaden zu.",
                "Quand cette carte est attaquée, inflige 1 dégât à l’attaquant.",
            ],
        ),
        (
            "when: turn starts, effect: allies cannot be attacked for 1 turn",
            [
                "Al principio de tu turno, tus cartas en juego no pueden ser atacadas durante 1 turno.",
                "Zu Beginn deines Zuges können deine Karten im Spiel für 1 Zug nicht angegriffen werden.",
                "Au début de ton tour, tes cartes en jeu ne peuvent pas être attaquées pendant 1 tour.",
            ],
        ),
        (
            "if: hearts <= 1, effect: self gets +2 attack, effect: enemy's defense becomes 0",
            [
                "Mientras esta carta tenga como mucho 1 corazón, obtiene +2 de ataque y además la defensa del enemigo con más tiempo en juego es 0.",
                "Solange diese Karte höchstens 1 Herz hat, erhält sie +2 Angriff, und die Verteidigung des am längsten ausliegenden Gegners ist 0.",
                "Tant que cette carte a au plus 1 cœur, elle reçoit +2 en attaque et la défense du plus ancien ennemi en jeu vaut 0.",
            ],
        ),
        (
            "when: entering, chance: 1 in 2, effect: stun enemy for 2 turns, effect: switch out enemy, otherwise: self gets +a die roll defense, uses: 2",
            [
                "Cuando esta carta entra en juego, lanza una moneda. Si sale cara, aturde a un enemigo durante 2 turnos y luego ese enemigo debe retirarse. Si sale cruz, tira un dado: esta carta gana tanta defensa como indique el dado. Dos veces por partida.",
                "Wenn diese Karte ins Spiel kommt, wirf eine Münze. Bei Kopf betäube einen Gegner für 2 Züge, dann muss dieser Gegner ausgewechselt werden. Bei Zahl würfle, dann erhält diese Karte entsprechend viel Verteidigung. Zweimal pro Spiel.",
                "Quand cette carte entre en jeu, lance une pièce. Sur face, étourdis un ennemi pendant 2 tours, puis cet ennemi doit se retirer. Sur pile, lance un dé\u{a0}: cette carte gagne autant de défense. Deux fois par partie.",
            ],
        ),
    ] {
        let read = read(&format!("automatic ability \"P\" {{ {power} }}"));
        let script = read.collection.cards[0].powers[0].script.as_ref().unwrap();
        let wording = |code| script.wording(&Language::built_in(code).unwrap());
        assert_eq!(["es", "de", "fr"].map(wording), words);
    }
}

fn only_problem(power: &str) -> (Severity, String) {
    match read(power).diagnostics.as_slice() {
        [diagnostic] => (diagnostic.severity, diagnostic.code.to_string()),
        diagnostics => panic!("{power}: {diagnostics:#?}"),
    }
}

#[test]
fn a_combination_that_means_nothing_is_one_error() {
    for (kind, entries) in [
        (
            "ability",
            "effect: deal 1 damage to attacker, effect: stun attacker for 1 turn",
        ),
        ("ability", "effect: heal self by the damage"),
        ("ability", "when: attacked, effect: heal attacker by 1"),
        ("ability", "effect: heal self by 1, otherwise: defeat self"),
        ("ability", "uses: 0, effect: heal self by 1"),
        ("ability", "if: count(powers) > 0, effect: heal self by 1"),
        (
            "automatic ability",
            "when: atacked, effect: deal 1 damage to attacker",
        ),
        (
            "automatic ability",
            "when: attacked, effect: deal 1 damage to target",
        ),
        (
            "automatic ability",
            "when: attacking, effect: deal 1 damage to attacker",
        ),
        (
            "automatic ability",
            "when: defeated, effect: heal self by 1",
        ),
        ("automatic ability", "effect: deal 1 damage to enemies"),
        (
            "automatic ability",
            "effect: self gets +1 attack for 2 turns",
        ),
        (
            "automatic ability",
            "chance: 1 in 2, effect: self gets +1 attack",
        ),
    ] {
        assert_eq!(
            only_problem(&format!("{kind} \"P\" {{ {entries} }}")),
            (Severity::Error, "bad-effect".into()),
            "{entries}"
        );
    }
}

#[test]
fn an_if_that_cannot_work_is_told() {
    for (condition, severity, code) in [
        ("hearts > 6", Severity::Warning, "bad-effect"),
        ("hearts = 0", Severity::Warning, "bad-effect"),
        ("attack < 0", Severity::Warning, "bad-effect"),
        ("hearts < 2 and hearts > 4", Severity::Warning, "bad-effect"),
        ("hearts / 0 > 1", Severity::Error, "bad-expression"),
        ("wings > 1", Severity::Error, "unknown-name"),
    ] {
        let power = format!("ability \"P\" {{ if: {condition}, effect: heal self by 1 }}");
        assert_eq!(only_problem(&power), (severity, code.into()), "{condition}");
    }
    assert!(
        read("ability \"P\" { if: attack = 40, effect: heal self by 1 }")
            .diagnostics
            .is_empty()
    );
}

#[test]
fn a_power_that_stands_in_its_own_way_is_told() {
    for power in [
        "sacrifice \"P\" { cost: 3 hearts, if: hearts <= 2, effect: defeat enemy }",
        "ability \"P\" { effect: defeat enemy, effect: stun enemy for 1 turn }",
    ] {
        assert_eq!(
            only_problem(power),
            (Severity::Warning, "bad-effect".into()),
            "{power}"
        );
    }
}

#[test]
fn a_power_that_can_never_go_off_is_told() {
    let on =
        |when: &str| format!("automatic ability \"P\" {{ when: {when}, effect: deal 1 damage }}");
    let always = |effect: &str| format!("automatic ability \"Q\" {{ effect: {effect} }}");
    let ability = |body: &str| format!("ability \"P\" {{ {body} }}");
    for (power, severity) in [
        (
            on("attacked") + &always("self cannot be attacked"),
            Severity::Warning,
        ),
        (
            on("damaged") + &always("self cannot be harmed"),
            Severity::Warning,
        ),
        (on("healed"), Severity::Warning),
        (on("defeated, if: hearts > 0"), Severity::Warning),
        (on("an ally enters"), Severity::Note),
        (
            ability("effect: deal 5 damage if I have 3 counters"),
            Severity::Warning,
        ),
        (
            ability("effect: deal 5 damage if I have more than 6 hearts"),
            Severity::Warning,
        ),
        (
            ability("effect: eat any card with 0 hearts"),
            Severity::Warning,
        ),
        (ability("if: I am fire, effect: heal 1"), Severity::Warning),
        (ability("effect: lose half your hearts"), Severity::Warning),
        (always("fire allies get +1 attack"), Severity::Warning),
        (always("double damage to fire cards"), Severity::Note),
    ] {
        assert_eq!(
            only_problem(&power),
            (severity, "bad-effect".into()),
            "{power}"
        );
    }
}

#[test]
fn the_general_constructs_have_their_words() {
    for (power, words) in [
        (
            "effect: eat any card with 3 hearts or fewer",
            "Defeat any other card in play with at most 3 hearts.",
        ),
        (
            "effect: enemy loses half its hearts",
            "An enemy loses half its hearts (rounded down).",
        ),
        (
            "effect: deal damage equal to my defense",
            "Deal damage to an enemy equal to this card's defense.",
        ),
        (
            "effect: +1 attack for each of my dead cards",
            "This card gets +1 attack for each of your defeated cards.",
        ),
        (
            "effect: deal 2 damage or heal 3",
            "Choose one: deal 2 damage to an enemy; or heal this card by 3 hearts.",
        ),
        (
            "effect: do 2d6 damage",
            "Roll 2 dice: deal that much damage to an enemy.",
        ),
        ("effect: make a \"c\"", "Add a new card “C” to your deck."),
        (
            "effect: flip a coin, if heads freeze the enemy, otherwise 1 damage to me",
            "Flip a coin. If it shows heads, stun an enemy for 1 turn. Otherwise, deal 1 damage to this card.",
        ),
        (
            "if: enemy is stunned, effect: kill the enemy, otherwise: freeze the enemy",
            "If an enemy is stunned, defeat that enemy. Otherwise, stun an enemy for 1 turn.",
        ),
    ] {
        assert_eq!(wording(&format!("ability \"P\" {{ {power} }}")), words);
    }
}

#[test]
fn a_card_that_is_named_in_quotes_must_be_there() {
    let problem = only_problem("ability \"P\" { effect: turn into \"Moth\" }");
    assert_eq!(problem, (Severity::Error, "unknown-card".into()));
}
