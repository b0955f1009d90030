//! The tables through which a Windows program calls the functions of DLLs.
//!
//! The layout is that of <https://learn.microsoft.com/windows/win32/debug/pe-format#the-idata-section>.

use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use windows_sys::Win32::Foundation::FALSE;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleA;
use windows_sys::Win32::System::Memory::{PAGE_EXECUTE_READWRITE, VirtualProtect};

/// Where a module says where its PE header is.
const PLACE_OF_HEADER: u32 = 0x3c;
/// Where the PE header says where the import directory is.
const PLACE_OF_IMPORTS: u32 = if usize::BITS == 64 { 144 } else { 128 };
/// A function's name follows a hint of this size.
const HINT: u32 = 2;

/// A function that a module imports by name.
pub(super) struct Import {
    pub(super) name: &'static CStr,
    slot: &'static AtomicPtr<()>,
}

impl Import {
    /// The function that the module's calls go to.
    pub(super) fn target(&self) -> *const () {
        self.slot.load(Ordering::Acquire)
    }

    /// Sends the module's calls to another function, and returns whether Windows allowed that.
    ///
    /// # Safety
    ///
    /// The function must have the signature of the imported one.
    pub(super) unsafe fn redirect(&self, function: *const ()) -> bool {
        let (place, size) = (self.slot.as_ptr().cast(), size_of_val(self.slot));
        let mut protection = 0;
        // SAFETY: the page only gains rights, and then gets its own back. A linker may have put code on it.
        unsafe {
            if VirtualProtect(place, size, PAGE_EXECUTE_READWRITE, &mut protection) == FALSE {
                return false;
            }
            self.slot.store(function.cast_mut(), Ordering::Release);
            VirtualProtect(place, size, protection, &mut protection);
        }
        true
    }
}

/// The imports of the executable, and those of the standard library if that is a DLL.
pub(super) fn of_rust_code() -> Vec<Import> {
    let Some(executable) = Module::loaded(None) else {
        return Vec::new();
    };
    let mut imports = executable.imports();
    for library in executable.libraries() {
        // SAFETY: the entry is the executable's own.
        let name = unsafe { executable.text(library.name) };
        if name.to_bytes().starts_with(b"std-")
            && let Some(standard_library) = Module::loaded(Some(name))
        {
            imports.extend(standard_library.imports());
        }
    }
    imports
}

/// An entry of the import directory. Each place is an offset from the start of the module.
#[derive(Clone, Copy)]
#[repr(C)]
struct Library {
    lookup_table: u32,
    time_stamp: u32,
    forwarder_chain: u32,
    name: u32,
    address_table: u32,
}

/// The start of a module that stays loaded. Windows has checked its tables, and has followed them itself.
#[derive(Clone, Copy)]
struct Module(*mut u8);

impl Module {
    /// The DLL of this name, or else the executable.
    fn loaded(name: Option<&CStr>) -> Option<Self> {
        let name = name.map_or(ptr::null(), CStr::as_ptr);
        // SAFETY: the name is null, or ends in a zero.
        let start = unsafe { GetModuleHandleA(name.cast()) };
        (!start.is_null()).then_some(Self(start.cast()))
    }

    fn at<T>(self, offset: u32) -> *mut T {
        self.0.wrapping_add(offset as usize).cast()
    }

    /// # Safety
    ///
    /// The module's tables must say that there is a name at this offset.
    unsafe fn text(self, offset: u32) -> &'static CStr {
        // SAFETY: names end in a zero.
        unsafe { CStr::from_ptr(self.at(offset)) }
    }

    fn libraries(self) -> Vec<Library> {
        // SAFETY: every module has these headers. Ours import from Windows, so they have the directory too,
        // and it ends with an entry of zeros.
        unsafe {
            let header = self.at::<u32>(PLACE_OF_HEADER).read_unaligned();
            let directory = self.at::<u32>(header + PLACE_OF_IMPORTS).read_unaligned();
            (0..)
                .map(|index| self.at::<Library>(directory).add(index).read_unaligned())
                .take_while(|library| library.name != 0)
                .collect()
        }
    }

    fn imports(self) -> Vec<Import> {
        let mut imports = Vec::new();
        for library in self.libraries() {
            if library.lookup_table == 0 {
                continue;
            }
            let lookups = self.at::<isize>(library.lookup_table);
            let addresses = self.at::<*mut ()>(library.address_table);
            for index in 0.. {
                // SAFETY: the two tables run side by side, and end with a zero.
                unsafe {
                    match lookups.add(index).read_unaligned() {
                        0 => break,
                        // The top bit marks an import by number.
                        ..0 => {}
                        place => imports.push(Import {
                            name: self.text(place as u32 + HINT),
                            slot: AtomicPtr::from_ptr(addresses.add(index)),
                        }),
                    }
                }
            }
        }
        imports
    }
}
