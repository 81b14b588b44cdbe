#pragma once

#include "core/base/control.hpp"
#include "core/io/images/tiff/tiff_file.hpp"
#include "core/io/images/tiff/tiff_page.hpp"

namespace ti {

/// Decodes the strips or tiles of a file's pages.
class TiffDecoder {
public:
    enum class Order : std::uint8_t { ChannelsLast, AsStored };

    explicit TiffDecoder(const Bytes& bytes) : m_file(bytes) {}

    /// Decodes the page at `directory` into `out`, which must be large enough. `page` is the layout that was found when
    /// the file was listed.
    void decode(toff_t directory, const TiffPage& page, Order order, std::uint8_t* out, const Control& control);

    /// The file, positioned at the page that was decoded last.
    [[nodiscard]] const TiffFile& file() const { return m_file; }
    /// The assumptions made for the pages decoded so far.
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    TiffFile m_file;
    Index m_blocks = 0;
    Index m_sparseBlocks = 0;
    double m_noData = 0;
};

} // namespace ti
