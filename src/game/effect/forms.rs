//! The table of effects. The parser, the printed wording, the app's menus and the manual's table
//! are all made from it.

use super::{Action, Modifier, Scale, Stat, Throw};

/// One thing that an `effect` line can say.
#[derive(Debug)]
pub struct Form {
    /// A name that stays the same, for the app.
    pub id: &'static str,
    pub label: &'static str,
    /// Its action, given the stat that `S` names.
    pub(super) action: fn(Stat) -> Action,
    /// The key of its wording in `templates/languages`.
    pub(super) says: &'static str,
    pub example: &'static str,
    /// For the manual.
    #[cfg(test)]
    pub(super) does: &'static str,
    /// The ways to write it, as [patterns](super::pattern). The first is the usual one.
    pub(super) spellings: &'static [&'static str],
}

macro_rules! forms {
    ($($id:literal $label:literal $says:literal $action:expr, $example:literal $does:literal $spellings:tt)*) => {
        &[$(Form {
            id: $id, label: $label, action: $action, says: $says, example: $example,
            spellings: &$spellings,
            #[cfg(test)]
            does: $does,
        }),*]
    };
}

/// A line is read as the first form that fits all of it.
#[rustfmt::skip]
pub const FORMS: &[Form] = forms! {
    "damage" "Deal damage" "deal" |_| Action::Deal,
        "deal 3 damage to enemy" "Takes 3 hearts. Defense does not help"
        ["T=enemy deal|do|does|inflict N [damage] [to|on T]", "T=enemy i deal|do N [to T]",
         "T=enemy i|self deal|do|does N damage [to T]",
         "T=enemy N [of] damage [to T]", "N to T",
         "T=enemy deal|do|does damage [to T] equal to N", "deal|do|does damage equal to N to T",
         "[T] takes N damage", "hurt|hit|burn|zap|damage|bite|blast T for|by N [damage]",
         "N=its_attack_minus_its_defense T attacks|hits itself|themselves",
         "N=the_damage T=attacker !damaged [the] damage bounces|reflects [back]",
         "N=the_damage T=attacker !damaged reflect|bounce [the] damage [back]"]
    "poison" "Poison" "deal" |_| Action::Deal,
        "poison enemy with 1 damage" "The card takes that damage as each of its turns starts, until it leaves play"
        ["R=all poison|burn T [with|for N damage]", "R=all T=enemy poison", "R=all T is|gets|becomes poisoned|burned",
         "R=all set T on fire", "R=all T=target !deals_damage my attacks poison|burn"]
    "heal" "Heal" "heal" |_| Action::Heal,
        "heal self by 2" "Gives back 2 hearts, up to the number printed on the card"
        ["heal|restore T by|for N", "heal|restore T by|for N hearts",
         "heal|restore|recover|regain [by|for] N [hearts] [to|on T]",
         "heal T N [hearts]", "T heals|recovers|regains [by] N [hearts]",
         "N=all heal [T] fully|completely", "N=all fully heal [T]", "N=all heal [T] to full [hearts]"]
    "raise" "Make stronger" "gets-more" Action::Raise,
        "self gets +2 attack" "Raises a stat. Hearts can go above the printed number this way"
        ["T gets|gains|has|have + N S", "[T] gets|gains [+] N [more|extra] S", "+ N S [to T]",
         "give T [+] N [more|extra] S", "[T] gets|gains S equal to N", "raise|boost|increase [T] ['s] S by N",
         "[T] gains N", "N=its_* double [T] ['s] S", "N=its_* [T] ['s] S doubles"]
    "lower" "Make weaker" "gets-less" Action::Lower,
        "enemy gets -1 defense for 2 turns" "Lowers a stat, but never below 0. Hearts lost this way are not damage, so a shield does not stop it"
        ["T gets|has|have - N S", "[T] loses N [S]", "[T] loses S equal to N", "T=enemy - N S [to T]",
         "give T - N S", "T=enemy lower|reduce [T] ['s] S by N", "N=half_its_* halve T ['s] S"]
    "stun" "Stun" "stun" |_| Action::Stun,
        "stun enemy for 1 turn" "The card does nothing on its owner's next turn. If it is stunned twice, the longer stun counts"
        ["stun|freeze|paralyze|paralyse T [for N turns]", "T=enemy stun|freeze|paralyze|paralyse [for N turns]",
         "[T] sleeps|naps|rests [for N turns]", "[T] falls asleep [for N turns]", "put T to sleep [for N turns]",
         "T is|are|gets|becomes stunned|frozen|asleep|paralyzed [for N turns]", "[T] skips|misses|loses N turns",
         "[T] skips|misses|loses its|their|my|your [next] turn"]
    "wait" "Wait" "stun" |_| Action::Stun,
        "wait 1 turn" "This card does nothing on your next turn. The effects after it happen as that turn starts"
        ["wait|charge [up] [for] N turns"]
    "shield" "Shield" "shield" |_| Action::Shield,
        "shield self from 3 damage" "Stops the next 3 damage. Two shields add up"
        ["shield|protect T from|against N [damage]", "block|prevent|shield N [damage]",
         "block|prevent the next N damage", "[T] gets|gains a shield of N",
         "N=the_damage !attacked dodge|block [the|an] [attack|hit]",
         "N=the_damage !attacked U=1 dodge|block the first attack|hit"]
    "pierce" "Attack through defense" "pierce" |_| Action::Attack { piercing: true },
        "attack enemy ignoring defense" "An attack, as if the enemy's defense were 0"
        ["T=enemy attack [T] ignoring|through defense"]
    "attack" "Attack" "strike" |_| Action::Attack { piercing: false },
        "attack enemy" "Makes an ordinary attack, which sets off the usual triggers"
        ["T=enemy attack [T] [again]", "T=attacker !attacked attack|hit back"]
    "switch-out" "Force a switch" "switch-out" |_| Action::SwitchOut,
        "switch out enemy" "Its owner must switch it for a card of their choice, if they have one"
        ["switch out [T]", "T must|has|have [to] switch [out]", "T switches [out]", "switch T out",
         "send T back [to its|their deck]", "[T] runs away"]
    "defeat" "Defeat a card" "defeat" |_| Action::Defeat,
        "defeat enemy" "Defeats the card, however many hearts it has"
        ["defeat|kill|destroy|eat|swallow|sacrifice T", "knock out T", "[T] dies|faints|explodes",
         "T is|are defeated|killed|destroyed"]
    "set" "Set a number" "becomes" Action::Set,
        "enemy's attack becomes 0" "Sets a stat to that number"
        ["T ['s] S becomes|is|are [equal to] N", "set T ['s] S to N", "T ['s] S goes|drops to N", "copy N"]
    "swap" "Swap numbers" "swap" Action::Swap,
        "swap hearts with enemy" "This card and one other card trade that stat"
        ["T=enemy swap|trade|switch S [with T]"]
    "flip" "Swap a card's own numbers" "flip" Action::Flip,
        "swap enemy's attack and defense" "Two stats of one card change places"
        ["swap|switch|flip [T] ['s] S and|with Z"]
    "steal" "Steal a number" "steal" Action::Steal,
        "steal 1 attack from enemy" "The card loses that much, and this card gains what it lost"
        ["T=enemy steal|drain N [S] [from T]", "take N S from T", "N=all steal T 's S"]
    "revive" "Bring a card back" "revive" |_| Action::Revive,
        "revive with 3 hearts" "One of your defeated cards returns to your deck. You choose which"
        ["N=all revive [with N hearts]", "N=all revive|resurrect a|an|one [dead|defeated] card|ally|friend [with N hearts]",
         "N=all bring back a|an|one [dead|defeated] card|ally|friend [with N hearts]"]
    "revive-all" "Bring all cards back" "revive-all" |_| Action::ReviveAll,
        "revive all with 1 heart" "All your defeated cards return to your deck"
        ["N=all revive all [with N hearts]", "N=all revive|resurrect all [of] [my|your] [dead|defeated] cards|allies|friends [with N hearts]",
         "N=all bring back all [of] [my|your] [dead|defeated] cards|allies|friends [with N hearts]"]
    "survive" "Survive" "becomes" |_| Action::Set(Stat::Hearts),
        "survive with 1 heart" "For `when: would be defeated`: the card stays in play with that many hearts"
        ["!would_be_defeated [i] survive [with N hearts]", "!would_be_defeated U=1 [i] survive once [with N hearts]",
         "!would_be_defeated [i] come back [to life] [with N hearts]",
         "!would_be_defeated U=1 [i] come back [to life] once [with N hearts]"]
    "cure" "Cure" "cure" |_| Action::Cure,
        "cure self" "Ends every stun, poison and other change that is on the card, good or bad"
        ["cure|cleanse [T]", "wake [up] T [up]", "remove [all] effects|changes from T"]
    "make" "Make new cards" "make" |_| Action::Make,
        "make 2 slimes" "Puts [new cards](#new-and-changed-cards) in your deck"
        ["make|summon|create|spawn|hatch|call|lay|build N C", "make|summon|create|spawn|hatch|call Q", "split into N C",
         "C=a_copy_of_self clone|copy self|me|myself"]
    "transform" "Turn into another card" "transform" |_| Action::Transform,
        "self turns into a frog" "The card becomes [another](#new-and-changed-cards) for good, with all of that one's hearts"
        ["[T] turns|transforms|evolves|changes|grows|hatches into C", "turn|transform|change T into C", "[T] becomes K"]
    "copy" "Copy powers" "copy-powers" |_| Action::CopyPowers,
        "copy enemy's powers" "This card also has the powers that are printed on that one, until it leaves play or copies again"
        ["copy T ['s] powers|ability|abilities", "copy the powers|ability|abilities of T", "use T 's powers|ability|abilities"]
    "recruit" "Take a card" "recruit" |_| Action::Recruit,
        "enemy joins my team" "The card goes into your deck, with its wounds, and is yours for good"
        ["T joins my|your|our team|side|deck", "T joins me|us", "T changes|switches sides",
         "steal|capture|kidnap|hypnotize T", "take control of T"]
    "give-away" "Give a card away" "give-away" |_| Action::GiveAway,
        "self joins their team" "The card goes into the next player's deck"
        ["[T] joins their|enemy team|side|deck", "[T] joins the enemy|other ['s] [team|side|deck]", "give T away"]
    "win" "Win the game" "win" |_| Action::Win,
        "win the game" "All the cards of the other players are defeated, and nothing can stop it"
        ["[i|you] win the game", "[i|you] win"]
    "extra-turn" "Take another turn" "extra-turn" |_| Action::ExtraTurn,
        "take another turn" "You have one more turn after this one"
        ["[i|you] take|get|have another turn", "[i|you] take|get|have an|one|1 extra|more turn", "[i|you] go|play|act again"]
    "counters" "Add counters" "gets-counters" |_| Action::AddCounters,
        "self gets 1 counter" "Counters do nothing, but amounts and conditions can count them. They may have a name: `1 rage counter`"
        ["[T] gets|gains [+] N [W] counters|tokens", "put|add|place N [W] counters|tokens [on|to T]", "give T N [W] counters|tokens"]
    "remove-counters" "Remove counters" "loses" |_| Action::RemoveCounters,
        "self loses 1 counter" "Takes counters off the card"
        ["[T] loses N [W] counters|tokens", "remove|spend N [W] counters|tokens [from T]"]
    "tag" "Give a tag" "gets-tag" |_| Action::Tag,
        "enemy gets the tag wet" "The card has that [tag](#tags) until it leaves play"
        ["[T] gets|gains the tag W", "T becomes W [type]", "tag T [as] W"]
    "reveal" "Look at cards" "reveal" |_| Action::Reveal,
        "look at their deck" "Everyone sees those cards"
        ["look|peek at T", "reveal|see T"]
    "deals-times" "Multiply its damage" "deals-times" |_| Action::Deals(Scale::Times),
        "self deals 2 times the damage to fire cards" "Multiplies all the damage that the card deals to those cards. `double` works too"
        ["T deals|does|do N times [the] damage [to|against O]", "N=2 [T] [deals|does|do] double damage [to|against O]",
         "N=3 [T] [deals|does|do] triple damage [to|against O]"]
    "deals-more" "Add to its damage" "deals-more" |_| Action::Deals(Scale::More),
        "self deals 1 more damage to everyone" "Adds to each hit that does any damage"
        ["[T] deals|does|do N more|extra damage [to|against O]", "[T] [deals|does|do] + N damage [to|against O]"]
    "deals-less" "Lessen its damage" "deals-less" |_| Action::Deals(Scale::Less),
        "enemy deals 1 less damage to everyone" "Takes from each hit"
        ["[T] deals|does|do N less damage [to|against O]"]
    "deals-half" "Halve its damage" "deals-half" |_| Action::Deals(Scale::Half),
        "enemy deals half damage to everyone" "Halves each hit, rounded down"
        ["T deals|does|do half damage [to|against O]"]
    "takes-less" "Take less damage" "takes-less" |_| Action::Takes(Scale::Less),
        "self takes 1 less damage from attacks" "Takes from each hit on the card. After `from` come `attacks`, `powers` or some cards"
        ["[T] takes N less damage [from O]"]
    "takes-half" "Take half damage" "takes-half" |_| Action::Takes(Scale::Half),
        "self takes half damage from powers" "Halves each hit on the card, rounded down"
        ["[T] takes half damage [from O]"]
    "takes-at-most" "Limit damage" "takes-at-most" |_| Action::Takes(Scale::AtMost),
        "self takes at most 1 damage from everyone" "No hit on the card does more than that"
        ["[T] takes at most N damage [from O]", "[T] takes only N damage [from O]", "[T] only takes N damage [from O]",
         "[T] cannot take|lose more than N damage|hearts [at a time] [from O]"]
    "takes-more" "Take more damage" "takes-more" |_| Action::Takes(Scale::More),
        "enemy takes 1 more damage from everyone" "Adds to each hit on the card that does any damage"
        ["[T] takes N more|extra damage [from O]"]
    "takes-times" "Take multiplied damage" "takes-times" |_| Action::Takes(Scale::Times),
        "enemy takes 2 times the damage from attacks" "Multiplies each hit on the card"
        ["[T] takes N times [the] damage [from O]", "N=2 [T] takes double damage [from O]", "N=3 [T] takes triple damage [from O]"]
    "no-attacks" "Safe from attacks" "cannot-be-attacked" |_| Action::Grant(Modifier::CannotBeAttacked),
        "self cannot be attacked for 2 turns" "Stops attacks on the card. Other effects still reach it"
        ["[T] cannot be attacked|hit", "[T] hides", "[T] is|am|are|turns|becomes invisible", "nobody can attack T"]
    "no-harm" "Safe from all harm" "cannot-be-harmed" |_| Action::Grant(Modifier::CannotBeHarmed),
        "self cannot be harmed for 1 turn" "No attack or effect can take its hearts or defeat it. It still pays its costs"
        ["[T] cannot be harmed|hurt|damaged", "[T] is|am|are|becomes invincible", "[T] takes no damage", "nothing can hurt|harm T"]
    "immune" "Safe from some harm" "cannot-be-harmed-by" |_| Action::Takes(Scale::Nothing),
        "self cannot be harmed by powers" "The same, but only against `attacks`, `powers` or some cards"
        ["[T] cannot be harmed|hurt|damaged by O", "[T] [is|am|are] immune to O", "[T] takes no damage from O",
         "O cannot hurt|harm|damage T", "only X can hurt|harm|damage T", "[T] can only be harmed|hurt|damaged by X"]
    "no-stun" "Safe from stuns" "cannot-be-stunned" |_| Action::Grant(Modifier::CannotBeStunned),
        "self cannot be stunned" "Nothing can stun it or put it to sleep"
        ["[T] cannot be stunned|frozen|paralyzed", "[T] [is|am|are] immune to stuns|freezing|freeze|sleep"]
    "no-poison" "Safe from poison" "cannot-be-poisoned" |_| Action::Grant(Modifier::CannotBePoisoned),
        "self cannot be poisoned" "Stops every effect that would take its hearts turn after turn"
        ["[T] cannot be poisoned|burned", "[T] [is|am|are] immune to poison"]
    "no-healing" "Block healing" "cannot-be-healed" |_| Action::Grant(Modifier::CannotBeHealed),
        "enemy cannot be healed" "`heal` does nothing for it"
        ["T cannot be healed", "T cannot heal"]
    "no-powers" "Block powers" "cannot-use-powers" |_| Action::Grant(Modifier::CannotUsePowers),
        "enemy cannot use powers for 2 turns" "Its owner cannot use its powers. Its automatic abilities still work"
        ["T cannot use [its|their] powers|ability|abilities"]
    "powerless" "Take powers away" "has-no-powers" |_| Action::Grant(Modifier::HasNoPowers),
        "enemy has no powers for 2 turns" "The same, and its automatic abilities stop too"
        ["T has|have no powers|ability|abilities", "T loses [all] [its|their] powers|ability|abilities", "silence T",
         "turn off T ['s] powers|ability|abilities"]
    "no-attacking" "Block attacks" "cannot-attack" |_| Action::Grant(Modifier::CannotAttack),
        "enemy cannot attack for 1 turn" "It may still switch, use a power or pass"
        ["[T] cannot attack"]
    "no-acting" "Put to sleep" "cannot-act" |_| Action::Grant(Modifier::CannotAct),
        "enemy cannot act until a coin shows heads" "A stun with no fixed end. `enemy sleeps until …` means the same"
        ["[T] cannot act|move", "[T] cannot do anything"]
    "no-switch" "Trap" "cannot-switch" |_| Action::Grant(Modifier::CannotSwitch),
        "enemies cannot switch" "They cannot switch, and cannot be switched out"
        ["[T] cannot switch|leave|escape [out]", "[T] cannot run away", "trap T"]
    "guard" "Guard your friends" "must-be-attacked" |_| Action::Grant(Modifier::MustBeAttacked),
        "enemies must attack self" "While enemies can attack this card, they cannot attack your others"
        ["enemies|enemy|they|everyone must|has|have [to] attack T [first]", "enemies|they must attack T not my friends"]
    "act-on-entry" "Act at once" "acts-on-entry" |_| Action::Grant(Modifier::ActsOnEntry),
        "self acts on entry" "It may act in the turn in which it comes into play. No card acts twice in one turn"
        ["[T] acts on entry", "[T] [can] acts|attacks right away", "[T] [can] acts|attacks at once"]
    "ignore-defense" "Ignore defense" "ignores-defense" |_| Action::Grant(Modifier::IgnoresDefense),
        "self ignores defense" "All its attacks count the enemy's defense as 0"
        ["[T] ignores defense"]
    "coin" "Flip a coin" "flip-coin" |_| Action::Throw(Throw::Coin),
        "flip a coin" "The effects after it can say `if heads` or `if tails`"
        ["flip|toss a coin"]
    "coins" "Flip several coins" "flip-coins" |_| Action::Throw(Throw::Coins),
        "flip 3 coins" "The effects after it can say `for each heads`"
        ["flip|toss N coins"]
    "die" "Roll a die" "roll-die" |_| Action::Throw(Throw::Die),
        "roll a die" "The effects after it can say `if the roll is 5 or more`, or use `the roll` as an amount"
        ["roll|throw a|the|one|1 die|dice|d6", "roll 1d6"]
    "rock-paper-scissors" "Rock, paper, scissors" "rock-paper-scissors" |_| Action::Throw(Throw::RockPaperScissors),
        "play rock paper scissors" "The effects after it can say `if I win`, `if I lose` or `if we tie`. deckpress throws for both players"
        ["[play] rock paper scissors", "[play] rock - paper - scissors"]
};

impl Form {
    /// The first form with this action, whose wording it takes.
    pub(super) fn of(action: Action) -> &'static Self {
        FORMS
            .iter()
            .find(|form| form.does_action(action))
            .unwrap_or(&FORMS[0])
    }

    pub fn does_action(&self, action: Action) -> bool {
        Stat::ALL.iter().any(|&stat| (self.action)(stat) == action)
    }
}

/// The effects, targets and triggers, as lines for people.
pub fn catalog() -> String {
    use crate::diagnostic::words::listed;
    let line = |form: &Form| format!("- {}\n", form.example);
    let lines: String = FORMS.iter().map(line).collect();
    let targets = listed(super::target::reachable().map(|row| row.words), "or");
    let triggers = listed(super::Trigger::ALL.map(super::Trigger::name), "or");
    format!(
        "The effects, each with an example:\n{lines}\nA target is {targets}.\n\n\
         After `when:` comes {triggers}.\n"
    )
}
