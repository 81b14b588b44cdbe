#pragma once

#include "core/tensor/tensor.hpp"

namespace ti {

class TiffFile;

/// How the samples of one page are stored.
struct TiffPage {
    Index width = 0;
    Index height = 0;
    Index channels = 1;
    int bits = 8;
    DType dtype = DType::UInt8;
    bool planar = false;

    /// Reads the layout of the file's current page. Rejects a page that cannot be decoded, with the reason.
    [[nodiscard]] static TiffPage of(const TiffFile& file);

    /// The shape as stored, which has the channels first if the page is planar.
    [[nodiscard]] Shape storedShape() const;
    bool operator==(const TiffPage&) const = default;
};

[[nodiscard]] ImageFileInfo imageFileInfoOf(const TiffFile& file, const TiffPage& page);

} // namespace ti
