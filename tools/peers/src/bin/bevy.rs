//! `bevy buffered|observed MESSAGES LISTENERS` prints the nanoseconds that a tick takes in bevy_ecs.

#[path = "../../../bench/src/timing.rs"]
mod timing;

use bevy_ecs::{
    message::{MessageRegistry, message_update_system},
    prelude::*,
};

/// Listeners read one field, as Keel's do.
#[derive(Message, Event)]
struct Hit {
    _target: u64,
    _source: u64,
    _at: [f32; 3],
    damage: u32,
}

fn hit(index: u32) -> Hit {
    Hit { _target: index.into(), _source: 7, _at: [1.0, 2.0, 3.0], damage: index }
}

#[derive(Resource, Default)]
struct Damage(u64);

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let (messages, listeners): (u32, u32) = (args[2].parse().unwrap(), args[3].parse().unwrap());
    let mut world = World::new();
    world.init_resource::<Damage>();
    let nanoseconds = if args[1] == "buffered" {
        // As an `App` does it, less the schedules that would lie around these systems.
        MessageRegistry::register_message::<Hit>(&mut world);
        let mut schedule = Schedule::default();
        let send = move |mut writer: MessageWriter<Hit>| (0..messages).for_each(|index| _ = writer.write(hit(index)));
        #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
        struct Sending;
        schedule.add_systems((message_update_system, send.in_set(Sending)).chain());
        for _ in 0..listeners {
            let hear = |mut reader: MessageReader<Hit>, mut damage: ResMut<Damage>| {
                damage.0 += reader.read().map(|hit| u64::from(hit.damage)).sum::<u64>();
            };
            schedule.add_systems(hear.after(Sending));
        }
        timing::nanoseconds_each(|| schedule.run(&mut world))
    } else {
        for _ in 0..listeners {
            world.add_observer(|hit: On<Hit>, mut damage: ResMut<Damage>| damage.0 += u64::from(hit.damage));
        }
        world.flush();
        timing::nanoseconds_each(|| (0..messages).for_each(|index| world.trigger(hit(index))))
    };
    assert!(world.resource::<Damage>().0 > 0, "nothing was heard");
    println!("{nanoseconds}");
}
