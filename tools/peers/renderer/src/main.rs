//! `bevy-renderer WAY FILE` draws a crowd off screen in Bevy, writes the red, green and blue of one picture to the
//! file, and prints the milliseconds that a frame takes.

#[path = "../../../bench/fixtures/src/crowds.rs"]
mod crowds;
mod cubes;
mod sprites;
#[path = "../../../bench/src/render/thread_time.rs"]
mod thread_time;

use bevy::{
    app::PluginGroupBuilder,
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
};

/// Enough for Bevy to load and compile what it needs, or to hand back a picture.
const SETTLING_FRAMES: usize = 5;

#[derive(Resource)]
struct Tick(u32);

/// A thing's number in its crowd.
#[derive(Component)]
struct Index(u32);

fn main() -> std::io::Result<()> {
    let args: Vec<String> = std::env::args().collect();
    let [_, way, file] = &args[..] else { panic!("give a way and a file") };
    let (mut app, camera) = match way.as_str() {
        "cubes" => cubes::app(cubes::Way::Stock),
        "cubes-gpu-culled" => cubes::app(cubes::Way::GpuCulled),
        "cubes-direct" => cubes::app(cubes::Way::Direct),
        "sprites" => sprites::app(sprites::Way::Stock),
        "sprites-unculled" => sprites::app(sprites::Way::Unculled),
        "sprites-masked" => sprites::app(sprites::Way::Masked),
        _ => panic!("there is no way named {way}"),
    };
    let [width, height] = crowds::SIZE;
    let target = app.world_mut().add_asset::<Image>(Image::new_target_texture(
        width,
        height,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    let black = Camera { clear_color: Color::BLACK.into(), ..default() };
    app.world_mut().entity_mut(camera).insert((black, RenderTarget::from(target.clone()), Msaa::Off));

    app.insert_resource(Tick(crowds::PICTURE_TICK));
    (0..SETTLING_FRAMES).for_each(|_| frame(&mut app));
    let file = file.clone();
    app.world_mut().spawn(Screenshot::image(target)).observe(move |picture: On<ScreenshotCaptured>| {
        let pixels = picture.image.data.iter().flat_map(|data| data.chunks(4));
        std::fs::write(&file, Vec::from_iter(pixels.flat_map(|pixel| &pixel[..3]).copied())).unwrap();
    });
    (0..SETTLING_FRAMES).for_each(|_| frame(&mut app));

    let milliseconds = thread_time::milliseconds_each(|| {
        app.world_mut().resource_mut::<Tick>().0 += 1;
        frame(&mut app);
    })?;
    println!("{milliseconds}");
    Ok(())
}

/// The stock plugins, with no window.
fn plugins() -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}

/// An app that is ready to be updated by hand.
fn start(plugins: PluginGroupBuilder) -> App {
    let mut app = App::new();
    app.add_plugins(plugins);
    app.finish();
    app.cleanup();
    app
}

fn frame(app: &mut App) {
    app.update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
}
