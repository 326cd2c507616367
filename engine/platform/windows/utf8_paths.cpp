// Before GCC 12.3, std::filesystem::path gives UTF-8 but reads each byte of it as one character (GCC bug 95048).
// The linker sends that conversion here, to the one that later versions use.
#include <codecvt>

namespace merel::platform {

std::codecvt_base::result widen_path(const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
                                     const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) asm("__wrap_" MEREL_WRAPPED);

std::codecvt_base::result widen_path(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>{}.in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace merel::platform
