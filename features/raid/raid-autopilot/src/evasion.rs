//! Tries each way of pushing the stick against where the dangers will be, and takes the safest.

use crate::{
    sight::{Body, Sight, cheapest},
    steering::Stick,
};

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
        let sticks =
            [wanted.x, -1.0, 0.0, 1.0].into_iter().flat_map(|x| [wanted.y, -1.0, 0.0, 1.0].map(|y| Stick { x, y }));
        let outlooks = sticks.map(|stick| (stick, self.outlook(stick, &hazards)));
        let cost = |(stick, outlook): &(Stick, Outlook)| {
            outlook.danger + DETOUR * ((stick.x - wanted.x).abs() + (stick.y - wanted.y).abs())
        };
        cheapest(outlooks, cost).map_or((wanted, false), |(stick, outlook)| (stick, outlook.is_fatal))
    }

    fn hazards(self) -> Vec<Hazard> {
        let (craft, rules, foresight_s) = (&self.state.craft, &self.def.craft, self.skill.foresight_s);
        let shots = self.state.shots.iter().filter(|shot| !shot.from.is_craft()).map(|shot| Hazard {
            body: self.body((shot.x, shot.y), (shot.vx, shot.vy), (shot.width, shot.height)),
            gravity: shot.gravity,
            from_s: craft.invulnerable_s,
            until_s: shot.life_s.unwrap_or(foresight_s),
        });
        let enemies = self.enemies().filter(|(_, kind)| kind.contact).map(|(enemy, kind)| Hazard {
            body: self.enemy_body(enemy, kind),
            gravity: 0.0,
            from_s: craft.invulnerable_s.max(enemy.appear_s),
            until_s: foresight_s,
        });
        let slack = rules.accel * foresight_s * foresight_s / 2.0 + rules.width + self.skill.caution;
        let is_in_reach = |Hazard { body, .. }: &Hazard| {
            body.dx.abs() - body.width < (body.vx - craft.vx).abs() * foresight_s + slack
        };
        shots.chain(enemies).filter(is_in_reach).collect()
    }

    fn outlook(self, stick: Stick, hazards: &[Hazard]) -> Outlook {
        let (def, craft, caution) = (self.def, &self.state.craft, self.skill.caution);
        let dt_s = self.skill.foresight_s / STEPS as f32;
        let floor = def.craft.landing.map_or(def.world.bottom, |_| def.standing_y(craft.x, def.craft.height));
        let (mut dx, mut dy, mut vx, mut vy) = (0.0, 0.0, craft.vx, craft.vy);
        let mut outlook = Outlook { danger: 0.0, is_fatal: false };
        for step in 0..STEPS {
            let (now_s, weight) = ((step as f32 + 0.5) * dt_s, 1.0 / (2 + step) as f32);
            let is_down = def.craft.landing.is_some() && craft.y + dy >= floor - 0.01 && stick.y >= 0.0;
            let (last_vx, last_vy) = (vx, vy);
            (vx, vy) = (def.craft.next_vx(vx, stick.x, dt_s), def.craft.next_vy(vy, stick.y, dt_s));
            if is_down {
                let crashes = def.craft.landing.is_some_and(|landing| last_vy > landing.crash_speed);
                outlook.danger += if crashes { 1.0 } else { 0.0 };
                (vx, vy) = (0.0, 0.0);
            }
            let (moved_x, moved_y) =
                (vx.midpoint(last_vx) * dt_s, (craft.y + dy + vy * dt_s).min(floor).max(def.world.top) - craft.y - dy);
            let (middle_x, middle_y) = (dx + moved_x / 2.0, dy + moved_y / 2.0);
            (dx, dy) = (dx + moved_x, dy + moved_y);
            for Hazard { body, gravity, .. } in
                hazards.iter().filter(|it| it.from_s <= now_s + dt_s && now_s <= it.until_s + dt_s)
            {
                // The boxes grow by the ground that they cover in the stretch, so that nothing slips between two.
                let gap_x = (body.dx + body.vx * now_s - middle_x).abs()
                    - (body.width + def.craft.width + (body.vx * dt_s - moved_x).abs()) / 2.0;
                let gap_y = (body.dy + (body.vy + gravity * now_s / 2.0) * now_s - middle_y).abs()
                    - (body.height + def.craft.height + (body.vy * dt_s - moved_y).abs()) / 2.0;
                let gap = gap_x.max(gap_y);
                if gap < caution {
                    outlook.danger +=
                        weight * if gap < 0.0 { 2.0 - gap / def.craft.height } else { 1.0 - gap / caution };
                    outlook.is_fatal |= step == 0 && gap < 0.0;
                }
            }
        }
        outlook
    }
}
