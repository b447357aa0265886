//! The library's side: a safe trait, and the exported calls that wrap it.

use crate::{
    Buffer, Fault, Host, Letter, LogSink,
    fault::{catch, install_hook},
    library::{Exports, ExportsRef, Outcome},
};
use abi_stable::{
    library::{CheckTypeLayout, LibHeader, RootModuleError},
    marker_type::ErasedPrefix,
    prefix_type::PrefixRefTrait,
    prefix_type::{PrefixRef, PrefixTypeTrait},
    std_types::{RResult, RSlice},
};
use std::ffi::c_void;

/// One instance of a feature. Any method may panic; the panic crosses as a [`Fault`].
pub trait Guest: Send + Sized + 'static {
    /// Runs once for each loaded copy, before anything else, on any thread.
    fn attach(log: LogSink);
    /// Writes the manifest. Any thread.
    fn describe(out: &mut Buffer);
    /// Makes an instance and writes a report. Any thread, and usually not the world's.
    fn create(setup: &[u8], out: &mut Buffer) -> Option<Self>;
    /// Runs a pure job. Any thread.
    fn work(job: &[u8], out: &mut Buffer);
    /// Handles messages. The world's thread.
    fn deliver(&mut self, host: &mut Host<'_>, letters: &[Letter], bytes: &[u8]);
    /// Answers `count` requests. The world's thread, inside the caller's handler.
    fn answer(&mut self, host: &mut Host<'_>, handler: u32, count: u32, requests: &[u8], out: &mut Buffer);
    /// Saves or restores. Between ticks.
    fn control(&mut self, request: &[u8], out: &mut Buffer);
}

/// The header that [`export_guest!`](crate::export_guest) exports.
pub const fn header<G: Guest>() -> LibHeader {
    // SAFETY: `exports` returns an `ExportsRef`.
    unsafe { LibHeader::from_constructor::<ExportsRef>(exports::<G>, CheckTypeLayout::Yes) }
}

extern "C" fn exports<G: Guest>() -> RResult<PrefixRef<ErasedPrefix>, RootModuleError> {
    let exports = Exports {
        attach: attach::<G>,
        describe: describe::<G>,
        create: create::<G>,
        work: work::<G>,
        deliver: deliver::<G>,
        answer: answer::<G>,
        control: control::<G>,
        destroy: destroy::<G>,
    };
    // SAFETY: `abi_stable` casts it back to the type that the header names.
    RResult::ROk(unsafe { exports.leak_into_prefix().to_prefix_ref().cast() })
}

extern "C" fn attach<G: Guest>(log: LogSink) -> Outcome {
    install_hook();
    catch(|| G::attach(log))
}

extern "C" fn describe<G: Guest>(out: &mut Buffer) -> Outcome {
    catch(|| G::describe(out))
}

extern "C" fn create<G: Guest>(setup: RSlice<'_, u8>, out: &mut Buffer) -> RResult<*mut c_void, Fault> {
    catch(|| G::create(&setup, out).map_or(std::ptr::null_mut(), |guest| Box::into_raw(Box::new(guest)).cast()))
}

extern "C" fn work<G: Guest>(job: RSlice<'_, u8>, out: &mut Buffer) -> Outcome {
    catch(|| G::work(&job, out))
}

unsafe extern "C" fn deliver<G: Guest>(
    guest: *mut c_void,
    host: &mut Host<'_>,
    letters: &RSlice<'_, Letter>,
    bytes: &RSlice<'_, u8>,
) -> Outcome {
    // SAFETY: `Instance` passes the pointer that `create` made, and holds it exclusively.
    catch(|| unsafe { &mut *guest.cast::<G>() }.deliver(host, letters, bytes))
}

unsafe extern "C" fn answer<G: Guest>(
    guest: *mut c_void,
    host: &mut Host<'_>,
    handler: u32,
    count: u32,
    requests: &RSlice<'_, u8>,
    out: &mut Buffer,
) -> Outcome {
    // SAFETY: as in `deliver`.
    catch(|| unsafe { &mut *guest.cast::<G>() }.answer(host, handler, count, requests, out))
}

unsafe extern "C" fn control<G: Guest>(guest: *mut c_void, request: RSlice<'_, u8>, out: &mut Buffer) -> Outcome {
    // SAFETY: as in `deliver`.
    catch(|| unsafe { &mut *guest.cast::<G>() }.control(&request, out))
}

unsafe extern "C" fn destroy<G: Guest>(guest: *mut c_void) -> Outcome {
    // SAFETY: as in `deliver`, and `Instance` does not use the pointer again.
    catch(|| drop(unsafe { Box::from_raw(guest.cast::<G>()) }))
}
