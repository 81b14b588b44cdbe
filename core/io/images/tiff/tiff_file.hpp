#pragma once

#include "core/tensor/bytes.hpp"

#include <tiffio.h>

#include <string>

namespace ti {

/// An open TIFF in memory. libtiff reports damaged data only to its error handlers, so this class installs them and
/// keeps the error.
class TiffFile {
public:
    explicit TiffFile(Bytes bytes);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile() { TIFFClose(m_tiff); }

    [[nodiscard]] TIFF* get() const { return m_tiff; }

    template <class Value>
    [[nodiscard]] Value field(ttag_t tag, Value fallback = {}) const {
        TIFFGetField(m_tiff, tag, &fallback);
        return fallback;
    }
    /// An ASCII tag, whether or not libtiff knows it. Empty if the page has none.
    [[nodiscard]] std::string text(ttag_t tag) const;

    void selectPage(toff_t directory);
    /// Whether the writer omitted this strip or tile, as GDAL does with blocks that hold no data.
    [[nodiscard]] bool isSparseBlock(std::uint32_t block) const;

    /// Clears earlier errors, which concern tags that are not used. Every later error rejects the page.
    void beginData() { m_error.clear(); }
    void require(bool succeeded) const;
    void requireData(tmsize_t decoded) const { require(decoded >= 0 && m_error.empty()); }

private:
    static TiffFile& self(void* handle) { return *static_cast<TiffFile*>(handle); }
    static int onError(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments);
    static int onWarning(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments);
    static tmsize_t onRead(thandle_t handle, void* out, tmsize_t count);
    static toff_t onSeek(thandle_t handle, toff_t offset, int whence);
    static toff_t onSize(thandle_t handle) { return self(handle).m_bytes.size(); }

    Bytes m_bytes;
    toff_t m_position = 0;
    std::string m_error;
    bool m_blockTableIsShort = false;
    TIFF* m_tiff = nullptr;
};

} // namespace ti
