//! Who plays whom in which round.

/// Rounds in which each pair that may meet does so once, and nobody plays twice. It turns each
/// group of players around a table, which takes the fewest rounds.
pub fn rounds(count: usize, may_meet: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<[usize; 2]>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for player in 0..count {
        let is_near = |group: &Vec<usize>| group.iter().any(|&other| may_meet(other, player));
        let (near, far): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_near);
        groups = far;
        groups.push(near.into_iter().flatten().chain([player]).collect());
    }
    let mut rounds = vec![Vec::new(); count];
    for group in groups {
        // With an odd number, whoever faces the empty seat rests.
        let seats = group.len().next_multiple_of(2);
        for (turn, round) in rounds.iter_mut().take(seats - 1).enumerate() {
            let at = |seat: usize| match seat {
                0 => group.first(),
                _ => group.get(1 + (seat - 1 + turn) % (seats - 1)),
            };
            let pair = |seat: usize| Some([*at(seat)?, *at((seats + 1 - seat) % seats)?]);
            let left = [0].into_iter().chain(2..=seats / 2);
            round.extend(left.filter_map(pair).filter(|&[a, b]| may_meet(a, b)));
        }
    }
    rounds.retain(|round| !round.is_empty());
    rounds
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_pair_meets_once_in_the_fewest_rounds() {
        for (count, groups) in (0..12).flat_map(|count| [(count, 1), (count, 3)]) {
            let may_meet = |a: usize, b: usize| a != b && a % groups == b % groups;
            let rounds = super::rounds(count, &may_meet);
            let mut met = Vec::from_iter(
                rounds
                    .concat()
                    .into_iter()
                    .map(|[a, b]| (a.min(b), a.max(b))),
            );
            met.sort_unstable();
            let pairs = (0..count).flat_map(|a| (a..count).map(move |b| (a, b)));
            assert_eq!(met, Vec::from_iter(pairs.filter(|&(a, b)| may_meet(a, b))));
            let largest = count.div_ceil(groups);
            let fewest = if largest < 2 {
                0
            } else {
                largest.next_multiple_of(2) - 1
            };
            assert_eq!(rounds.len(), fewest);
            for round in rounds {
                let players = std::collections::BTreeSet::from_iter(round.concat());
                assert_eq!(players.len(), 2 * round.len());
            }
        }
    }
}
