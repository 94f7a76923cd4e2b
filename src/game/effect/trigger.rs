//! When a power works: the table of triggers.

use super::Target;
use crate::language::{Language, say};

/// What sets off an automatic ability. [`TRIGGERS`] has a row for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Entering,
    TurnStarts,
    TurnEnds,
    Attacking,
    Attacked,
    Damaged,
    Defeated,
    WouldBeDefeated,
    DealsDamage,
    DefeatsCard,
    Healed,
    SwitchedOut,
    AllyEnters,
    AllyAttacked,
    AllyDamaged,
    AllyDefeated,
    EnemyEnters,
    EnemyTurnStarts,
    EnemyUsesPower,
    EnemyDefeated,
}

#[derive(Debug)]
pub struct TriggerRow {
    pub trigger: Trigger,
    /// As it is usually typed after `when:`.
    pub name: &'static str,
    /// The key of its wording.
    pub says: &'static str,
    /// The cards that it gives. With `attacker` or `target` comes `the damage`.
    pub gives: &'static [Target],
    /// Other ways to type it, as the patterns of effects are written.
    pub spellings: &'static [&'static str],
    /// For the manual.
    #[cfg(test)]
    pub goes_off: &'static str,
}

macro_rules! triggers {
    ($($trigger:ident $name:literal $says:literal [$($gives:ident)*] $goes_off:literal [$($spelling:literal),*])*) => {
        &[$(TriggerRow {
            trigger: Trigger::$trigger, name: $name, says: $says, gives: &[$(Target::$gives),*],
            spellings: &[$($spelling),*],
            #[cfg(test)]
            goes_off: $goes_off,
        }),*]
    };
}

/// Before a line is matched, words such as `I`, `this card`, `a`, `my` and `is` are taken out.
#[rustfmt::skip]
pub const TRIGGERS: &[TriggerRow] = triggers! {
    Entering "entering" "when-entering" []
        "When the card comes into play, also at the start of the game"
        ["entering|enters|entered|played|appears|arrives [play]", "comes|switches|switched in|into [play]", "comes out"]
    TurnStarts "turn starts" "when-turn-starts" []
        "At the start of its owner's turn"
        ["[each|every] turn starts|begins", "start|beginning of [each|every] turn", "each|every turn"]
    TurnEnds "turn ends" "when-turn-ends" []
        "At the end of its owner's turn"
        ["[each|every] turn ends", "end of [each|every] turn"]
    Attacking "attacking" "when-attacking" [Victim]
        "When it attacks, before the damage is dealt"
        ["attacking|attacks [enemy|card|someone]"]
    Attacked "attacked" "when-attacked" [Attacker]
        "When it is attacked: after `attacking`, and before the damage. If this defeats the attacker, the attack does no damage"
        ["attacked", "enemy|someone|they|card attacks [me]"]
    Damaged "damaged" "when-damaged" [Attacker]
        "After an attack or an effect has taken some of its hearts, even its last ones"
        ["damaged|hurt|hit|wounded", "takes damage", "enemy|someone|they hits|hurts|damages [me]"]
    Defeated "defeated" "when-defeated" [Attacker]
        "After it is defeated and another card has taken its place"
        ["defeated|dies|dying|killed|destroyed|dead|falls|faints", "knocked out"]
    WouldBeDefeated "would be defeated" "when-would-be-defeated" [Attacker]
        "When it has lost its last heart. If the ability gives it hearts again, it stays in play"
        ["would defeated|die|killed", "about to defeated|die|killed"]
    DealsDamage "deals damage" "when-deals-damage" [Victim]
        "After its attack has taken hearts"
        ["deals|does|do|dealing damage", "hits|hurts|damages enemy|card|someone"]
    DefeatsCard "defeats a card" "when-defeats-card" [That]
        "After its attack or its power has defeated an enemy"
        ["defeats|kills|beats|destroys|defeating|killing [card|enemy|someone]"]
    Healed "healed" "when-healed" []
        "After it has been healed"
        ["healed|heals"]
    SwitchedOut "switched out" "when-switched-out" []
        "After it has gone back to the deck, and another card has taken its place"
        ["switched|switches|switching out", "leaves|leaving [play]"]
    AllyEnters "an ally enters" "when-ally-enters" [That]
        "When another of your cards comes into play"
        ["ally enters|appears [play]", "ally comes in|into|out [play]"]
    AllyAttacked "an ally is attacked" "when-ally-attacked" [That Attacker]
        "When another of your cards is attacked, before the damage"
        ["ally attacked"]
    AllyDamaged "an ally is damaged" "when-ally-damaged" [That Attacker]
        "After another of your cards has taken damage"
        ["ally damaged|hurt|hit", "ally takes damage"]
    AllyDefeated "an ally is defeated" "when-ally-defeated" [That Attacker]
        "After another of your cards is defeated. It also goes off for the card that takes its place"
        ["ally defeated|dies|falls|killed|faints"]
    EnemyEnters "an enemy enters" "when-enemy-enters" [That]
        "When an enemy comes into play"
        ["[new] enemy enters|appears [play]", "[new] enemy comes in|into|out [play]", "enemy switches [in]"]
    EnemyTurnStarts "their turn starts" "when-enemy-turn-starts" []
        "At the start of each other player's turn"
        ["their|enemy turn starts|begins", "start|beginning of their|enemy turn"]
    EnemyUsesPower "an enemy uses a power" "when-enemy-uses-power" [That]
        "After an enemy has spent its action on a power"
        ["enemy|they uses power|ability"]
    EnemyDefeated "an enemy is defeated" "when-enemy-defeated" [That]
        "After an enemy is defeated, by whatever means"
        ["enemy defeated|dies|falls|killed|faints"]
};

impl Trigger {
    pub const ALL: [Self; TRIGGERS.len()] = {
        let mut all = [Self::Entering; TRIGGERS.len()];
        let mut at = 0;
        while at < all.len() {
            all[at] = TRIGGERS[at].trigger;
            at += 1;
        }
        all
    };

    pub(super) fn row(self) -> &'static TriggerRow {
        &TRIGGERS[self as usize]
    }

    /// As typed after `when:`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// As an English card prints it.
    pub fn label(self) -> String {
        Language::english().write(&say(self.row().says))
    }

    /// Whether it goes off for a card that has left play.
    pub fn is_posthumous(self) -> bool {
        matches!(self, Self::Damaged | Self::Defeated | Self::SwitchedOut)
    }
}

/// When a power works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// When its owner spends the card's action on it.
    #[default]
    Action,
    /// All the time while the card is in play.
    Standing,
    When(Trigger),
}

impl Timing {
    pub fn new(trigger: Option<Trigger>, automatic: bool) -> Self {
        match (trigger, automatic) {
            (Some(trigger), _) => Self::When(trigger),
            (None, true) => Self::Standing,
            (None, false) => Self::Action,
        }
    }

    pub fn trigger(self) -> Option<Trigger> {
        match self {
            Self::When(trigger) => Some(trigger),
            Self::Action | Self::Standing => None,
        }
    }

    /// The cards that a power has at hand at this time.
    pub(super) fn gives(self) -> &'static [Target] {
        self.trigger().map_or(&[], |trigger| trigger.row().gives)
    }

    pub(super) fn gives_damage(self) -> bool {
        self.gives()
            .iter()
            .any(|it| matches!(it, Target::Attacker | Target::Victim))
    }
}
