//! Paths: A* over polygons, then string pulling.
//!
//! A search runs back from the goal, so everyone bound for one polygon shares it.

use super::{
    Footwork, Ground, Link,
    mesh::{Edge, Spot},
};
use keel_contracts::glam::{Vec2, Vec3Swizzles};
use std::{cmp::Reverse, collections::BinaryHeap};

/// How wide of a corner a path passes.
const BERTH_M: f32 = 0.2;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that last reached it.
    search: u32,
    is_settled: bool,
    cost_m: f32,
    /// Where the way to the goal leaves it, and for which polygon, or by which link.
    exit: Vec2,
    onward: u16,
    is_by_link: bool,
}

/// Room for searches. Nothing in it outlasts one.
#[derive(Default)]
pub struct Finder {
    nodes: Vec<Node>,
    search: u32,
    /// By the bits of the estimate, which sort as it does.
    open: BinaryHeap<Reverse<(u32, u16)>>,
}

impl Finder {
    pub fn begin<'a>(&'a mut self, ground: &'a Ground, goal: Spot, footwork: Footwork) -> Search<'a> {
        self.nodes.resize(ground.mesh.polygons.len(), Node::default());
        self.search += 1;
        self.nodes[usize::from(goal.polygon)] = Node { search: self.search, exit: goal.at.xz(), ..Node::default() };
        self.open.clear();
        self.open.push(Reverse((0, goal.polygon)));
        Search { finder: self, ground, footwork, goal: goal.polygon, settled: 0 }
    }
}

pub struct Search<'a> {
    finder: &'a mut Finder,
    ground: &'a Ground,
    footwork: Footwork,
    goal: u16,
    /// How many polygons it has been through.
    pub settled: u32,
}

impl Search<'_> {
    /// The corners from `start` to `end`, which is in the goal's polygon, with the last first. With no way, there are none.
    /// A way that takes a link goes only as far as that, and comes with it.
    pub fn path(&mut self, start: Spot, end: Vec2) -> (Vec<Vec2>, Option<Link>) {
        if !self.reach(start) {
            return (Vec::new(), None);
        }
        let (mut gates, mut polygon, mut link) = (Vec::new(), start.polygon, None);
        while polygon != self.goal {
            let Node { onward, is_by_link, .. } = self.finder.nodes[usize::from(polygon)];
            if is_by_link {
                link = Some(*self.ground.links.bridge(onward));
                break;
            }
            gates.extend(self.ground.mesh.edges(polygon).iter().find(|edge| edge.across == Some(onward)).map(posts));
            polygon = onward;
        }
        gates.push([link.map_or(end, |link| link.start.at.xz()); 2]);
        let mut corners = pull(start.at.xz(), &gates);
        corners.reverse();
        (corners, link)
    }

    fn reach(&mut self, start: Spot) -> bool {
        let Finder { nodes, search, open } = &mut *self.finder;
        let is_settled = |node: &Node| node.search == *search && node.is_settled;
        while !is_settled(&nodes[usize::from(start.polygon)]) {
            let Some(Reverse((_, polygon))) = open.pop() else { return false };
            let node = nodes[usize::from(polygon)];
            if node.is_settled {
                continue;
            }
            nodes[usize::from(polygon)].is_settled = true;
            self.settled += 1;
            let mut relax = |from: u16, exit: Vec2, cost_m: f32, onward: u16, is_by_link: bool| {
                let next = &mut nodes[usize::from(from)];
                let estimate = |cost_m: f32, exit: Vec2| cost_m + exit.distance(start.at.xz());
                if next.search != *search
                    || !next.is_settled && estimate(cost_m, exit) < estimate(next.cost_m, next.exit)
                {
                    *next = Node { search: *search, is_settled: false, cost_m, exit, onward, is_by_link };
                    open.push(Reverse((estimate(cost_m, exit).to_bits(), from)));
                }
            };
            for edge in self.ground.mesh.edges(polygon) {
                let Some(across) = edge.across else { continue };
                let exit = crossing(edge, node.exit, start.at.xz());
                relax(across, exit, node.cost_m + exit.distance(node.exit), polygon, false);
            }
            if self.footwork > Footwork::Walk {
                let links = self.ground.links.bridges_into(polygon);
                for (index, link) in links.filter(|(_, link)| link.takes <= self.footwork) {
                    let cost_m = node.cost_m + link.end.at.xz().distance(node.exit) + link.cost_m();
                    relax(link.start.polygon, link.start.at.xz(), cost_m, index, true);
                }
            }
        }
        true
    }
}

/// The point of an edge that makes the shortest way from one place to another. Midpoints would make open ground,
/// with its long edges, seem far.
fn crossing(edge: &Edge, from: Vec2, to: Vec2) -> Vec2 {
    let [near_m, far_m] = [from, to].map(|point| edge.outward.dot(point - edge.from).abs());
    edge.nearest(from.lerp(to, near_m / (near_m + far_m).max(1e-6)))
}

fn posts(edge: &Edge) -> [Vec2; 2] {
    let berth = ((edge.to - edge.from) * 0.4).clamp_length_max(BERTH_M);
    [edge.from + berth, edge.to - berth]
}

/// The funnel: each side narrows through the gates, and one that crosses the other makes a corner.
fn pull(start: Vec2, gates: &[[Vec2; 2]]) -> Vec<Vec2> {
    let (mut corners, mut apex, mut sides, mut index) = (Vec::new(), start, [(start, 0); 2], 0);
    while let Some(gate) = gates.get(index) {
        index += 1;
        for (side, inward) in [(0, -1.0), (1, 1.0)] {
            let turn = |post: Vec2| inward * (post - apex).perp_dot(gate[side] - apex);
            if turn(sides[side].0) < 0.0 {
                continue;
            }
            let (other, after) = sides[1 - side];
            if other == apex || turn(other) <= 0.0 {
                sides[side] = (gate[side], index);
            } else {
                corners.push(other);
                (apex, sides, index) = (other, [(other, after); 2], after);
                break;
            }
        }
    }
    corners.extend(gates.last().map(|gate| gate[0]));
    corners
}
