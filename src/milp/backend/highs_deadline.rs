//! Holds a HiGHS run to a deadline, which may move while it runs.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};

use highs_sys::{HighsCallbackDataIn, HighsCallbackDataOut, HighsInt};

use crate::deadline::Deadline;

/// Runs HiGHS, and returns the model's status.
pub(super) fn run_until(instance: &mut highs::Model, deadline: Deadline) -> HighsInt {
    let highs = instance.as_mut_ptr();
    let limit = deadline.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64());
    let interrupts = [highs_sys::kHighsCallbackSimplexInterrupt, highs_sys::kHighsCallbackMipInterrupt];
    let interrupts = &interrupts[..if deadline.may_move() { 2 } else { 0 }];
    // SAFETY: the instance is live, the name ends in NUL, and the callbacks stop before `deadline` goes.
    unsafe {
        // The time limit counts all runs of an instance together.
        highs_sys::Highs_zeroAllClocks(highs);
        highs_sys::Highs_setDoubleOptionValue(highs, c"time_limit".as_ptr(), limit);
        if !interrupts.is_empty() {
            highs_sys::Highs_setCallback(highs, Some(interrupt_if_late), (&raw const deadline).cast_mut().cast());
        }
        interrupts.iter().for_each(|&kind| _ = highs_sys::Highs_startCallback(highs, kind));
        highs_sys::Highs_run(highs);
        interrupts.iter().for_each(|&kind| _ = highs_sys::Highs_stopCallback(highs, kind));
        match highs_sys::Highs_getModelStatus(highs) {
            highs_sys::kHighsModelStatusInterrupt => highs_sys::MODEL_STATUS_REACHED_TIME_LIMIT,
            status => status,
        }
    }
}

unsafe extern "C" fn interrupt_if_late(
    _: c_int,
    _: *const c_char,
    _: *const HighsCallbackDataOut,
    reply: *mut HighsCallbackDataIn,
    deadline: *mut c_void,
) {
    // SAFETY: `run_until` passed a live deadline, and HiGHS passes a reply or null.
    if let Some((reply, deadline)) = unsafe { reply.as_mut().zip(deadline.cast::<Deadline>().as_ref()) } {
        reply.user_interrupt = deadline.has_passed().into();
    }
}
