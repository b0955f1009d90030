//! Tells whether a panic on the calling thread would be lost, because nobody can join it.

pub(crate) fn is_detached() -> bool {
    #[cfg(feature = "tokio")]
    if crate::tokio::is_worker() {
        return true;
    }
    lacks_handle()
}

/// Dropping a `JoinHandle` detaches its thread.
#[cfg(target_os = "linux")]
#[allow(
    unsafe_code,
    reason = "the standard library does not say whether a thread is detached"
)]
fn lacks_handle() -> bool {
    use std::ffi::c_int;
    use std::os::unix::thread::RawPthread;
    use std::time::Duration;

    /// Twice the largest `pthread_attr_t`.
    type Attributes = [u64; 16];
    const PTHREAD_CREATE_DETACHED: c_int = 1;
    unsafe extern "C" {
        fn pthread_self() -> RawPthread;
        fn pthread_getattr_np(thread: RawPthread, attributes: *mut Attributes) -> c_int;
        fn pthread_attr_getdetachstate(attributes: *const Attributes, state: *mut c_int) -> c_int;
        fn pthread_attr_destroy(attributes: *mut Attributes) -> c_int;
    }
    let ask = || {
        let (mut attributes, mut state) = (Attributes::default(), 0);
        // SAFETY: the attributes are read and destroyed only once they have been filled in.
        unsafe {
            if pthread_getattr_np(pthread_self(), &mut attributes) == 0 {
                pthread_attr_getdetachstate(&attributes, &mut state);
                pthread_attr_destroy(&mut attributes);
            }
        }
        state == PTHREAD_CREATE_DETACHED
    };
    // A new thread may panic before its `spawn` has returned the handle.
    ask() || {
        std::thread::sleep(Duration::from_millis(10));
        ask()
    }
}

#[cfg(not(target_os = "linux"))]
fn lacks_handle() -> bool {
    false
}
