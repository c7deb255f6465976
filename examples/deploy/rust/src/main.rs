//! Loads a module and calls it. The declarations follow tensorc/runtime.h and dlpack/dlpack.h.

use std::ffi::{c_void, CStr, CString};
use std::os::raw::c_char;
use std::ptr::{null, null_mut};

type Raw = *mut c_void;

#[repr(C)]
struct DLTensor {
    data: *mut c_void,
    device: [i32; 2],
    ndim: i32,
    code: u8,
    bits: u8,
    lanes: u16,
    shape: *const i64,
    strides: *const i64,
    byte_offset: u64,
}

/// `tc_value`, with its union as 64 bits.
#[repr(C)]
struct Value {
    tag: i32,
    flags: u32,
    bits: u64,
}

const DL_CPU: i32 = 1;
const DL_FLOAT: u8 = 2;
const VALUE_FLOAT: i32 = 4;
const VALUE_DLTENSOR: i32 = 8;
const READ_ONLY: u32 = 1;

extern "C" {
    fn tc_error_message(error: Raw) -> *const c_char;
    fn tc_error_release(error: Raw);
    fn tc_context_create(options: Raw, out: *mut Raw) -> Raw;
    fn tc_context_release(context: Raw);
    fn tc_module_load(context: Raw, path: *const c_char, options: Raw, out: *mut Raw) -> Raw;
    fn tc_module_release(module: Raw);
    fn tc_module_get_function(module: Raw, name: *const c_char, out: *mut Raw) -> Raw;
    fn tc_function_call(function: Raw, args: *const Value, count: usize, result: Raw) -> Raw;
    fn tc_function_release(function: Raw);
}

/// A handle, and the function that releases it.
struct Handle(Raw, unsafe extern "C" fn(Raw));

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { (self.1)(self.0) }
    }
}

unsafe fn check(error: Raw) -> Result<(), String> {
    if error.is_null() {
        return Ok(());
    }
    let error = Handle(error, tc_error_release);
    Err(CStr::from_ptr(tc_error_message(error.0)).to_string_lossy().into_owned())
}

/// The function keeps its module and context alive.
fn load(path: &str, name: &str) -> Result<Handle, String> {
    let path = CString::new(path).map_err(|error| error.to_string())?;
    let name = CString::new(name).map_err(|error| error.to_string())?;
    let mut context = Handle(null_mut(), tc_context_release);
    let mut module = Handle(null_mut(), tc_module_release);
    let mut function = Handle(null_mut(), tc_function_release);
    unsafe {
        check(tc_context_create(null_mut(), &mut context.0))?;
        check(tc_module_load(context.0, path.as_ptr(), null_mut(), &mut module.0))?;
        check(tc_module_get_function(module.0, name.as_ptr(), &mut function.0))?;
    }
    Ok(function)
}

fn vector(data: *mut f32, length: &i64) -> DLTensor {
    DLTensor {
        data: data.cast(),
        device: [DL_CPU, 0],
        ndim: 1,
        code: DL_FLOAT,
        bits: 32,
        lanes: 1,
        shape: length,
        strides: null(),
        byte_offset: 0,
    }
}

fn main() -> Result<(), String> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "scale.tcmod".into());
    let scale = load(&path, "scale")?;

    let (mut x, mut y, length) = ([1.0, 2.0, 3.0, 4.0], [0.0; 4], 4);
    let (input, output) = (vector(x.as_mut_ptr(), &length), vector(y.as_mut_ptr(), &length));
    let args = [
        Value { tag: VALUE_DLTENSOR, flags: READ_ONLY, bits: &input as *const _ as u64 },
        Value { tag: VALUE_FLOAT, flags: 0, bits: 10f64.to_bits() },
        Value { tag: VALUE_DLTENSOR, flags: 0, bits: &output as *const _ as u64 },
    ];
    unsafe { check(tc_function_call(scale.0, args.as_ptr(), args.len(), null_mut()))? };
    println!("{} {} {} {}", y[0], y[1], y[2], y[3]);
    Ok(())
}
