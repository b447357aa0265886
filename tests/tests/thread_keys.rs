//! Running out of thread keys. It is a program of its own, because the keys are the whole process's.
#![cfg(target_os = "linux")]

use keel_tests::puppets::{Theatre, assert_says, say};

#[test]
fn a_swap_is_refused_before_the_thread_keys_run_out() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    // These stand for the first 850 swaps.
    for _ in 0..850 {
        // SAFETY: the key is written to a live variable, and has no destructor.
        #[allow(unsafe_code)]
        let status = unsafe { libc::pthread_key_create(&mut 0, None) };
        assert_eq!(status, 0);
    }
    let is_swapped = |build: &u32| {
        theatre.swap("alpha", &format!("takes-a-thread-key build={build}"));
        !theatre.reported("feature.swapped").is_empty()
    };
    let swaps = (0..1024 - 850).take_while(is_swapped).count();
    assert!(swaps > 10, "only {swaps} swaps were taken");
    assert_says(&theatre.refusal("alpha"), &["thread keys", "restart the game"]);
    assert_eq!(theatre.tell("alpha", [say("still here")]), ["alpha: still here"]);
}
