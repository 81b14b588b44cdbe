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

    /// The file's current page. Rejects one that cannot be decoded, and says why.
    [[nodiscard]] static TiffPage of(const TiffFile& file);

    /// With the channels first if the page is planar.
    [[nodiscard]] Shape storedShape() const;
    bool operator==(const TiffPage&) const = default;
};

[[nodiscard]] ImageFileInfo imageFactsOf(const TiffFile& file, const TiffPage& page);

} // namespace ti
