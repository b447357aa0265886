//! The dummies that live on the deck.

use crate::layout::{Layout, Patrol, Post};
use keel_contracts::{glam::Vec2, prelude::*};
use std::collections::BTreeMap;
use terra_contracts::{Body, Drive, Input, Look, Pose, Remove};

/// How often the residents are checked against the layout.
const MUSTER_TICKS: u64 = 30;

#[derive(Default, Serialize, Deserialize)]
pub struct Residents {
    by_post: BTreeMap<String, Resident>,
}

#[derive(Serialize, Deserialize)]
struct Resident {
    body: Entity,
    post: Post,
    is_returning: bool,
}

impl Residents {
    pub fn tick(&mut self, ctx: &mut Ctx) {
        if self.by_post.is_empty() || ctx.game_tick().is_multiple_of(MUSTER_TICKS) {
            self.muster(ctx);
        }
        for resident in self.by_post.values_mut() {
            if let Some(patrol) = resident.post.patrol
                && let Some(pose) = ctx.row::<Pose>(resident.body)
            {
                ctx.send(Drive { body: resident.body, input: resident.pace(patrol, &pose) });
            }
        }
    }

    pub fn dismiss(&mut self, ctx: &mut Ctx) {
        std::mem::take(&mut self.by_post).into_values().for_each(|resident| ctx.send(Remove(resident.body)));
    }

    /// Ends those whose post has changed, and fills each empty post.
    fn muster(&mut self, ctx: &mut Ctx) {
        let (posts, bodies) = (&ctx.content::<Layout>().posts, ctx.rows::<Body>());
        self.by_post.retain(|id, resident| {
            let stays = posts.get(id) == Some(&resident.post) && bodies.entities().contains(&resident.body);
            if !stays {
                ctx.send(Remove(resident.body));
            }
            stays
        });
        for (id, post) in posts {
            if !self.by_post.contains_key(id) {
                let Ok(Some(body)) = ctx.call(post.spawn.clone()) else { return };
                self.by_post.insert(id.clone(), Resident { body, post: post.clone(), is_returning: false });
            }
        }
    }
}

impl Resident {
    /// Walks its patrol, and keeps facing the way that it was posted.
    fn pace(&mut self, patrol: Patrol, pose: &Pose) -> Input {
        let (mark, look) = (self.post.spawn.position, Look { yaw: self.post.spawn.yaw, pitch: 0.0 });
        let along = (pose.position - mark).dot(patrol.by) / patrol.by.length_squared();
        self.is_returning = if self.is_returning { along > 0.05 } else { along > 0.95 };
        let way = if self.is_returning { mark } else { mark + patrol.by } - pose.position;
        let walk = Vec2::new(way.dot(look.right()), way.dot(look.forward())).normalize_or_zero() * patrol.pace;
        Input { walk, look, ..Input::default() }
    }
}
