#include "core/io/images/tiff/tiff_file.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace ti {

TiffFile::TiffFile(Bytes bytes) : m_bytes(std::move(bytes)) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, onError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options, onWarning, this);
    m_tiff = TIFFClientOpenExt(
        "", "rm", this, onRead, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, onSeek,
        [](thandle_t) { return 0; }, onSize, nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    require(m_tiff != nullptr);
}

std::string TiffFile::text(ttag_t tag) const {
    const TIFFField* info = TIFFFindField(m_tiff, tag, TIFF_ASCII);
    if (info == nullptr)
        return {};
    if (TIFFFieldPassCount(info) == 0)
        return field<const char*>(tag, "");
    // A tag that libtiff does not know comes with its length.
    std::uint32_t length = 0;
    const char* letters = nullptr;
    if (TIFFGetField(m_tiff, tag, &length, &letters) != 1 || letters == nullptr)
        return {};
    return {letters, strnlen(letters, length)};
}

void TiffFile::selectPage(toff_t directory) {
    m_blockTableIsShort = false;
    require(TIFFSetSubDirectory(m_tiff, directory) == 1);
}

bool TiffFile::isSparseBlock(std::uint32_t block) const {
    // Old-style JPEG keeps its data elsewhere.
    if (field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_OJPEG)
        return false;
    int failed = 0;
    const bool empty = TIFFGetStrileOffsetWithErr(m_tiff, block, &failed) == 0 ||
                       TIFFGetStrileByteCountWithErr(m_tiff, block, &failed) == 0;
    require(failed == 0 && !(empty && m_blockTableIsShort));
    return empty;
}

void TiffFile::require(bool succeeded) const {
    if (!succeeded)
        reject("damaged TIFF: {}", m_error.empty() ? "its data is cut short" : printable(m_error));
}

int TiffFile::onError(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format, va_list arguments) {
    std::array<char, 256> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    if (self(handle).m_error.empty())
        self(handle).m_error = message.data();
    return 1;
}

int TiffFile::onWarning(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments) {
    const std::string_view source = module == nullptr ? "" : module;
    // libtiff pads a short table of strips or tiles with zeros, which must not be mistaken for sparse blocks.
    if (source == "TIFFFetchStripThing")
        self(handle).m_blockTableIsShort = true;
    // On damaged data these codecs only warn, and then invent pixels.
    const bool damage = source == "JPEGLib" || source.starts_with("Fax") || source.starts_with("PackBits");
    return damage ? onError(tiff, handle, module, format, arguments) : 1;
}

tmsize_t TiffFile::onRead(thandle_t handle, void* out, tmsize_t count) {
    TiffFile& file = self(handle);
    if (file.m_position >= onSize(handle))
        return 0;
    count = std::min<tmsize_t>(count, file.m_bytes.size() - static_cast<Index>(file.m_position));
    std::memcpy(out, file.m_bytes.data() + file.m_position, count);
    file.m_position += count;
    return count;
}

toff_t TiffFile::onSeek(thandle_t handle, toff_t offset, int whence) {
    toff_t& position = self(handle).m_position;
    if (whence == SEEK_END)
        position = onSize(handle);
    position = whence == SEEK_SET ? offset : position + offset;
    return position;
}

} // namespace ti
