//! Holds a HiGHS run to a deadline, which may move while it runs.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use highs_sys::{HighsCallbackDataIn, HighsCallbackDataOut, HighsInt};

use crate::work::deadline::Deadline;

pub(super) struct Ending {
    pub status: HighsInt,
    /// For a MIP. HiGHS has no figure for this, but it first asks about the time when presolve is over.
    pub went_past_presolve: bool,
}

struct Watch<'a> {
    deadline: Deadline<'a>,
    /// A user may give HiGHS several threads, and any of them may ask.
    was_asked_by_mip: AtomicBool,
}

/// HiGHS keeps one scheduler for each thread, of the size that its first run asked for. A program that also uses
/// HiGHS itself must not find ours there later, and we must make do with one that it left.
#[derive(Default)]
pub(super) struct Scheduler {
    is_the_hosts: bool,
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        if !self.is_the_hosts {
            // SAFETY: this ends only this thread's scheduler, between runs, and the next run starts another.
            unsafe { highs_sys::Highs_resetGlobalScheduler(1) };
        }
    }
}

pub(super) fn run_until(instance: &mut highs::Model, scheduler: &mut Scheduler, deadline: Deadline) -> Ending {
    let highs = instance.as_mut_ptr();
    let limit = deadline.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64());
    let watch = Watch { deadline, was_asked_by_mip: AtomicBool::new(false) };
    let interrupts = [highs_sys::kHighsCallbackMipInterrupt, highs_sys::kHighsCallbackSimplexInterrupt];
    let interrupts = &interrupts[..if deadline.may_move() { 2 } else { 1 }];
    // SAFETY: the instance is live, the names end in NUL, and the callbacks stop before `watch` goes.
    let status = unsafe {
        // The time limit counts all runs of an instance together.
        highs_sys::Highs_zeroAllClocks(highs);
        highs_sys::Highs_setDoubleOptionValue(highs, c"time_limit".as_ptr(), limit);
        highs_sys::Highs_setCallback(highs, Some(interrupt_if_late), (&raw const watch).cast_mut().cast());
        for &kind in interrupts {
            highs_sys::Highs_startCallback(highs, kind);
        }
        if highs_sys::Highs_run(highs) == highs_sys::STATUS_ERROR
            && highs_sys::Highs_getModelStatus(highs) == highs_sys::MODEL_STATUS_NOTSET
        {
            scheduler.is_the_hosts = true;
            highs_sys::Highs_setIntOptionValue(highs, c"threads".as_ptr(), 0);
            highs_sys::Highs_run(highs);
        }
        for &kind in interrupts {
            highs_sys::Highs_stopCallback(highs, kind);
        }
        highs_sys::Highs_getModelStatus(highs)
    };
    let is_interrupted = status == highs_sys::kHighsModelStatusInterrupt;
    Ending {
        status: if is_interrupted { highs_sys::MODEL_STATUS_REACHED_TIME_LIMIT } else { status },
        went_past_presolve: watch.was_asked_by_mip.load(Ordering::Relaxed),
    }
}

unsafe extern "C" fn interrupt_if_late(
    kind: c_int,
    _: *const c_char,
    _: *const HighsCallbackDataOut,
    reply: *mut HighsCallbackDataIn,
    watch: *mut c_void,
) {
    // SAFETY: `run_until` passed a live watch, and HiGHS passes a reply or null.
    if let Some((reply, watch)) = unsafe { reply.as_mut().zip(watch.cast::<Watch>().as_ref()) } {
        let is_mip = kind == highs_sys::kHighsCallbackMipInterrupt;
        let is_past_presolve = watch.was_asked_by_mip.fetch_or(is_mip, Ordering::Relaxed) || is_mip;
        let deadline = if is_past_presolve { watch.deadline.after_presolve() } else { watch.deadline };
        reply.user_interrupt = deadline.has_passed().into();
    }
}
