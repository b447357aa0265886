//! Tries each way of pushing the stick against where the dangers will be, and takes the safest.

use crate::{
    sight::{Body, Sight, cheapest},
    steering::Stick,
};
use raid_contracts::{Behaviour, EnemyMode};

/// How many stretches the look ahead is cut into.
const STEPS: usize = 8;

/// The danger of a whole stick's departure from the errand. It keeps the craft from flinching.
const DETOUR: f32 = 0.02;

/// Something that would wreck the craft.
struct Hazard {
    body: Body,
    gravity: f32,
    /// It is harmless until then.
    from_s: f32,
    until_s: f32,
    /// False for a place that is only likely to be hit.
    is_solid: bool,
}

struct Outlook {
    danger: f32,
    /// It ends in a hit within the first stretch.
    is_fatal: bool,
}

impl Sight<'_> {
    /// The stick to use in place of `wanted`, and whether even that is about to be hit.
    pub fn evade(self, wanted: Stick) -> (Stick, bool) {
        let hazards = self.hazards();
        if hazards.is_empty() || self.outlook(wanted, &hazards).danger == 0.0 {
            return (wanted, false);
        }
        let sticks = [wanted.x, -1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|x| [wanted.y, -1.0, 0.0, self.steepest_dive()].map(|y| Stick { x, y }));
        let outlooks = sticks.map(|stick| (stick, self.outlook(stick, &hazards)));
        let cost = |(stick, outlook): &(Stick, Outlook)| {
            outlook.danger + DETOUR * ((stick.x - wanted.x).abs() + (stick.y - wanted.y).abs())
        };
        cheapest(outlooks, cost).map_or((wanted, false), |(stick, outlook)| (stick, outlook.is_fatal))
    }

    fn hazards(self) -> Vec<Hazard> {
        let (craft, rules, foresight_s) = (&self.state.craft, &self.def.craft, self.skill.foresight_s);
        let hazard =
            |body| Hazard { body, gravity: 0.0, from_s: craft.invulnerable_s, until_s: foresight_s, is_solid: true };
        let mut hazards = Vec::new();
        for shot in self.state.shots.iter().filter(|shot| !shot.from.is_craft()) {
            let body = self.body((shot.x, shot.y), (shot.vx, shot.vy), (shot.width, shot.height));
            hazards.push(Hazard { gravity: shot.gravity, until_s: shot.life_s.unwrap_or(foresight_s), ..hazard(body) });
        }
        for (enemy, kind) in self.enemies() {
            let body = self.enemy_body(enemy, kind);
            if kind.contact {
                hazards.push(Hazard { from_s: craft.invulnerable_s.max(enemy.appear_s), ..hazard(body) });
            }
            // A jet's missile is too quick to dodge once fired, so its line of fire is the hazard.
            let is_coming =
                matches!(kind.behaviour, Behaviour::Jet(_)) && enemy.mode == EnemyMode::Seek && !craft.landed;
            if let Some(shot) = kind.shot.filter(|_| is_coming) {
                let (dx, width, height) = (body.dx + shot.range.copysign(body.vx) / 2.0, shot.range, shot.spread / 2.0);
                hazards.push(Hazard { is_solid: false, ..hazard(Body { dx, width, height, ..body }) });
            }
        }
        let slack = rules.accel * foresight_s * foresight_s / 2.0 + rules.width + self.skill.caution;
        hazards.retain(|Hazard { body, .. }| {
            body.dx.abs() - body.width < (body.vx - craft.vx).abs() * foresight_s + slack
        });
        hazards
    }

    /// The craft in each stretch of the look ahead, if the stick is held so.
    fn flight(self, stick: Stick) -> [Body; STEPS] {
        let (def, craft, dt_s) = (self.def, &self.state.craft, self.skill.foresight_s / STEPS as f32);
        let floor = def.craft.landing.map_or(def.world.bottom, |_| def.standing_y(craft.x, def.craft.height));
        let (mut dx, mut y, mut vx, mut vy) = (0.0, craft.y, craft.vx, craft.vy);
        std::array::from_fn(|_| {
            let (last_dx, last_y, last_vx) = (dx, y, vx);
            let is_landed = def.craft.landing.is_some() && y >= floor && stick.y >= 0.0;
            vx = if is_landed { 0.0 } else { def.craft.next_vx(vx, stick.x, dt_s) };
            vy = def.craft.next_vy(vy, stick.y, dt_s);
            dx += vx.midpoint(last_vx) * dt_s;
            y = (y + vy * dt_s).min(floor).max(def.world.top);
            Body {
                dx: dx.midpoint(last_dx),
                dy: y.midpoint(last_y) - craft.y,
                vx: (dx - last_dx) / dt_s,
                vy: (y - last_y) / dt_s,
                width: def.craft.width,
                height: def.craft.height,
            }
        })
    }

    fn outlook(self, stick: Stick, hazards: &[Hazard]) -> Outlook {
        let (caution, dt_s) = (self.skill.caution, self.skill.foresight_s / STEPS as f32);
        let mut outlook = Outlook { danger: 0.0, is_fatal: false };
        for (step, craft) in self.flight(stick).iter().enumerate() {
            let (now_s, weight) = ((step as f32 + 0.5) * dt_s, 1.0 / (2 + step) as f32);
            let is_live = |hazard: &&Hazard| hazard.from_s <= now_s + dt_s && now_s <= hazard.until_s + dt_s;
            for Hazard { body, gravity, is_solid, .. } in hazards.iter().filter(is_live) {
                let y = body.dy + (body.vy + gravity * now_s / 2.0) * now_s;
                let gap_x = (body.dx + body.vx * now_s - craft.dx).abs() - body.width.midpoint(craft.width);
                let gap_y = (y - craft.dy).abs() - body.height.midpoint(craft.height);
                outlook.is_fatal |= *is_solid && step == 0 && gap_x.max(gap_y) < 0.0;
                // Allow for the ground covered in the stretch, so that nothing slips between two.
                let covered = |own: f32, other: f32| (own - other).abs() * dt_s / 2.0;
                let gap = (gap_x - covered(craft.vx, body.vx)).max(gap_y - covered(craft.vy, body.vy));
                if gap < caution {
                    outlook.danger += weight * if gap < 0.0 { 2.0 - gap / craft.height } else { 1.0 - gap / caution };
                }
            }
        }
        outlook
    }
}
