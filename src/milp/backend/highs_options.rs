//! A user's own options for HiGHS, as text.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};

use highs_sys::HighsInt;

use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;
use crate::text::words::abridged;

/// HiGHS would try to start any number, and end the process where that fails.
const MOST_THREADS: HighsInt = 1024;

/// Whether HiGHS takes each of these names with its value.
pub(super) fn check(options: &[(String, String)]) -> Result<(), Fault> {
    let mut instance = highs::Model::try_new(highs::ColProblem::default()).map_err(|_| "HiGHS did not start")?;
    for (at, (name, value)) in options.iter().enumerate() {
        set(&mut instance, name, value)?;
        if options[..at].iter().any(|(earlier, _)| earlier == name) {
            return Err(fault!("the option {name} is given twice"));
        }
    }
    Ok(())
}

/// Numbers are read here, since HiGHS would take `1e` for 1, and nothing at all for 0.
pub(super) fn set(instance: &mut highs::Model, name: &str, value: &str) -> Result<(), Fault> {
    let unknown = || fault!("HiGHS has no option {:?}", abridged(name.into()));
    let key = CString::new(name).map_err(|_| unknown())?;
    let (is_set, expected) = match kind_of(instance, &key).ok_or_else(unknown)? {
        highs_sys::kHighsOptionTypeInt => {
            let [least, most] = range_of(instance, &key, highs_sys::Highs_getIntOptionValues);
            let most = if name == "threads" { MOST_THREADS } else { most };
            let number = value.parse::<HighsInt>().ok().filter(|&number| number <= most);
            let is_set = number.is_some_and(|number| instance.try_set_option(name, number).is_ok());
            (is_set, format!("; it takes a whole number from {least} to {most}"))
        }
        highs_sys::kHighsOptionTypeDouble => {
            let [least, most] = range_of(instance, &key, highs_sys::Highs_getDoubleOptionValues);
            let number = value.parse::<f64>().ok().filter(|number| !number.is_nan());
            let is_set = number.is_some_and(|number| instance.try_set_option(name, number).is_ok());
            (is_set, format!("; it takes a number from {least:?} to {most:?}"))
        }
        kind => {
            let is_set = !value.is_empty() && !value.contains('\0') && instance.try_set_option(name, value).is_ok();
            (is_set, if kind == highs_sys::kHighsOptionTypeBool { "; it takes true or false" } else { "" }.into())
        }
    };
    if is_set { Ok(()) } else { Err(fault!("HiGHS refuses {} for its option {name}{expected}", excerpt(value))) }
}

fn kind_of(instance: &highs::Model, name: &CStr) -> Option<HighsInt> {
    let mut kind = 0;
    // SAFETY: the instance is live, `name` ends in NUL, and `kind` outlives the call.
    let status = unsafe { highs_sys::Highs_getOptionType(instance.as_ptr(), name.as_ptr(), &mut kind) };
    (status == highs_sys::STATUS_OK).then_some(kind)
}

/// It writes an option's value, its least, its greatest and its default.
type Getter<T> =
    unsafe extern "C" fn(*const std::ffi::c_void, *const std::ffi::c_char, *mut T, *mut T, *mut T, *mut T) -> HighsInt;

fn range_of<T: Copy + Default>(instance: &highs::Model, name: &CStr, get: Getter<T>) -> [T; 2] {
    let [mut value, mut least, mut most, mut usual] = [T::default(); 4];
    // SAFETY: the instance is live, `name` ends in NUL, and the four outlive the call.
    unsafe { get(instance.as_ptr(), name.as_ptr(), &mut value, &mut least, &mut most, &mut usual) };
    [least, most]
}
