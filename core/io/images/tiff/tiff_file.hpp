#pragma once

#include "core/tensor/bytes.hpp"

#include <tiffio.h>

#include <string>

namespace ti {

/// An open TIFF over bytes in memory. libtiff reports damaged data only to its handlers, so they are kept here.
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
    /// Whether the writer left this strip or tile out, as GDAL does with those that hold no data.
    [[nodiscard]] bool isLeftOut(std::uint32_t block) const;

    /// Errors about tags that we do not use are forgotten; from here on every one counts.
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
