//! Which moves need trying once no move may be wasted: a stubborn set (Valmari, 1989).
//!
//! From then on, a knight can only step along a shortest way to a goal that it takes in some
//! cheapest assignment. Take a knight that is not home, and so must move. Gather the steps that
//! could clear the way for its steps, or that those could get in the way of, and so on. Any
//! solution can be reordered to begin with one of the gathered steps. So knights that have nothing
//! to do with each other are not tried in every order, and a local deadlock is seen at once.

use smallvec::SmallVec;

use super::assignment::{Assignment, Goals};
use super::game::{Game, Hop, Spot, Spots, State};
use crate::board::ones;

/// Knights that are interchangeable: a colour, or one numbered knight.
type Team = usize;

/// The steps of one team from, or onto, one spot.
#[derive(Clone, Copy)]
enum Steps {
    Leaving(Team, Spot),
    Entering(Team, Spot),
}

pub(super) struct Stubborn<'a> {
    game: &'a Game,
    goals: &'a Goals<'a>,
    /// For each goal and spot, a bit for each of the spot's neighbours that is nearer to the goal.
    toward: Vec<Vec<u8>>,
    /// For each team and spot, a bit for each neighbour to which a knight may yet step from there.
    ways: Vec<Vec<u8>>,
    occupants: [Option<u8>; 256],
    /// The spots whose leaving and whose entering steps have been gathered, for each team.
    gathered: Vec<[Spots; 2]>,
    pending: Vec<Steps>,
}

impl<'a> Stubborn<'a> {
    pub(super) fn new(game: &'a Game, goals: &'a Goals) -> Stubborn<'a> {
        let toward = |goal: usize| -> Vec<u8> {
            let nearer = |(around, spot): (&SmallVec<[Spot; 8]>, Spot)| {
                let is_nearer = |&way: &usize| goals.row(around[way])[goal] < goals.row(spot)[goal];
                (0..around.len()).filter(is_nearer).map(|way| 1 << way).sum::<u8>()
            };
            game.neighbours.iter().zip(0..=Spot::MAX).map(nearer).collect()
        };
        let teams: usize = if game.rules.numbered { game.knights } else { 2 };
        Stubborn {
            game,
            goals,
            toward: (0..game.knights).map(toward).collect(),
            ways: vec![vec![0; game.squares.len()]; teams],
            occupants: [None; 256],
            gathered: vec![[Spots::EMPTY; 2]; teams],
            pending: Vec::new(),
        }
    }

    fn team(&self, knight: u8) -> Team {
        if self.game.rules.numbered { knight.into() } else { self.game.color(knight) as Team }
    }

    /// The fewest moves found, of which one begins a solution with no wasted move if any does.
    pub(super) fn moves(&mut self, state: &State, assignment: &Assignment) -> SmallVec<[Hop; 16]> {
        let game: &Game = self.game;
        self.occupants = [None; 256];
        game.hops(state).for_each(|hop| self.occupants[usize::from(hop.spot)] = Some(hop.knight));
        self.find_ways(state, assignment);
        let mut best: Option<SmallVec<[Hop; 16]>> = None;
        for astray in game.hops(state).filter(|&hop| !game.is_home(hop)) {
            let to_beat: usize = best.as_ref().map_or(usize::MAX, SmallVec::len);
            if to_beat <= 1 {
                break;
            }
            best = self
                .gather(Steps::Leaving(self.team(astray.knight), astray.spot), to_beat)
                .or(best);
        }
        best.unwrap_or_default()
    }

    fn find_ways(&mut self, state: &State, assignment: &Assignment) {
        self.ways.iter_mut().for_each(|ways| ways.fill(0));
        for (goal, mut frontier) in self.goals.contenders(assignment, state).into_iter().enumerate()
        {
            let (team, mut visited) = (self.team(goal as u8), frontier);
            while !frontier.is_empty() {
                let spot: usize = frontier.pop_first();
                self.ways[team][spot] |= self.toward[goal][spot];
                for next in ones(self.toward[goal][spot].into())
                    .map(|way| self.game.neighbours[spot][way].into())
                {
                    if !visited.contains(next) {
                        visited.insert(next);
                        frontier.insert(next);
                    }
                }
            }
        }
    }

    fn add(&mut self, steps: Steps) {
        let (team, side, spot) = match steps {
            Steps::Leaving(team, spot) => (team, 0, spot.into()),
            Steps::Entering(team, spot) => (team, 1, spot.into()),
        };
        if !self.gathered[team][side].contains(spot) {
            self.gathered[team][side].insert(spot);
            self.pending.push(steps);
        }
    }

    /// The legal moves among the steps gathered from `first`, unless there are `too_many`.
    fn gather(&mut self, first: Steps, too_many: usize) -> Option<SmallVec<[Hop; 16]>> {
        let (game, mut moves) = (self.game, SmallVec::<[Hop; 16]>::new());
        self.gathered.fill([Spots::EMPTY; 2]);
        self.pending.clear();
        self.add(first);
        while let Some(steps) = self.pending.pop() {
            let (Steps::Leaving(team, spot) | Steps::Entering(team, spot)) = steps;
            for &other in &game.neighbours[usize::from(spot)] {
                let (from, to) =
                    if let Steps::Leaving(..) = steps { (spot, other) } else { (other, spot) };
                let mut ways = ones(self.ways[team][usize::from(from)].into());
                if ways.any(|way| game.neighbours[usize::from(from)][way] == to)
                    && let Some(hop) =
                        self.follow(team, from, to).filter(|hop| !moves.contains(hop))
                {
                    moves.push(hop);
                }
            }
            if moves.len() >= too_many {
                return None;
            }
        }
        Some(moves)
    }

    /// Gathers what one step depends on, and returns it as a move if it is legal now.
    fn follow(&mut self, team: Team, from: Spot, to: Spot) -> Option<Hop> {
        let game: &Game = self.game;
        let mover: Option<u8> =
            self.occupants[usize::from(from)].filter(|&knight| self.team(knight) == team);
        // A step that is not legal waits for any one of the things that it lacks.
        match (mover, self.occupants[usize::from(to)]) {
            (None, Some(_)) if self.gathered[team][1].contains(from.into()) => return None,
            (_, Some(blocker)) => self.add(Steps::Leaving(self.team(blocker), to)),
            (None, None) => self.add(Steps::Entering(team, from)),
            (Some(knight), None) => {
                let watched: &[Spot] = game.watched_from(to);
                let is_enemy = |other: u8| game.color(other) != game.color(knight);
                let occupied = watched
                    .iter()
                    .filter_map(|&spot| Some((self.occupants[usize::from(spot)]?, spot)));
                if let Some((attacker, spot)) = { occupied }.find(|&(other, _)| is_enemy(other)) {
                    self.add(Steps::Leaving(self.team(attacker), spot));
                    return None;
                }
                self.add(Steps::Leaving(team, from));
                (0..self.ways.len()).for_each(|rival| self.add(Steps::Entering(rival, to)));
                for &spot in watched {
                    let enemies = game.movers(Some(game.color(knight).other()));
                    enemies.for_each(|enemy| self.add(Steps::Entering(self.team(enemy), spot)));
                }
                return Some(Hop { knight, spot: to });
            }
        }
        None
    }
}
