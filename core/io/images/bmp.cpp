#include "core/io/byte_reader.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

// BMP is decoded here because OpenCV and Qt both expand the palette, which loses the indices that a label mask consists
// of.
namespace ti {
namespace {

constexpr Index kFileHeaderSize = 14;
constexpr Index kCoreHeaderSize = 12;
constexpr Index kInfoHeaderSize = 40;
constexpr Index kAlphaMaskHeaderSize = 56;
constexpr Index kRle8 = 1;
constexpr Index kRle4 = 2;
constexpr Index kBitFields = 3;

struct Header {
    Index dataOffset = 0;
    Index width = 0;
    Index height = 0;
    bool topDown = false;
    int bits = 0;
    Index compression = 0;
    /// The bit masks of red, green, blue and possibly alpha. A palette image has none.
    std::vector<std::uint32_t> masks;
    std::vector<Colour> palette;

    [[nodiscard]] Index channels() const { return std::max<Index>(std::ssize(masks), 1); }
    [[nodiscard]] Shape shape() const { return imageShape(height, width, channels()); }
    [[nodiscard]] Index rowAt(Index stored) const { return topDown ? stored : height - 1 - stored; }
};

std::vector<std::uint32_t> readMasks(const Bytes& bytes, const Header& header, Index headerSize) {
    if (header.compression != kBitFields)
        return header.bits == 16 ? std::vector{0x7C00U, 0x03E0U, 0x001FU} : std::vector{0xFF0000U, 0xFF00U, 0xFFU};
    ByteReader reader(bytes, kFileHeaderSize + kInfoHeaderSize);
    std::vector<std::uint32_t> masks(headerSize >= kAlphaMaskHeaderSize ? 4 : 3);
    for (std::uint32_t& mask : masks)
        mask = reader.read<std::uint32_t>();
    if (masks.size() == 4 && masks.back() == 0)
        masks.pop_back();
    if (std::ranges::any_of(masks, [](std::uint32_t mask) { return mask == 0 || std::popcount(mask) > 8; }))
        reject("a BMP with an empty channel, or one of more than 8 bits, is not read");
    return masks;
}

Header readHeader(const Bytes& bytes) {
    ByteReader reader(bytes, 10);
    Header header;
    header.dataOffset = reader.u32();
    const Index headerSize = reader.u32();
    const bool core = headerSize == kCoreHeaderSize;
    header.width = core ? reader.u16() : reader.read<std::int32_t>();
    const Index height = core ? reader.u16() : reader.read<std::int32_t>();
    header.height = std::abs(height);
    header.topDown = height < 0;
    reader.skip(2);
    header.bits = static_cast<int>(reader.u16());
    header.compression = core ? 0 : reader.u32();
    const bool indexed = header.bits == 1 || header.bits == 2 || header.bits == 4 || header.bits == 8;
    const bool direct = header.bits == 16 || header.bits == 24 || header.bits == 32;
    const bool readableIndexed = indexed && header.compression < kBitFields;
    const bool readableDirect = direct && (header.compression == 0 || header.compression == kBitFields);
    if (!readableIndexed && !readableDirect)
        reject("a BMP with {} bits a pixel and compression {} is not read", header.bits, header.compression);
    if (direct) {
        header.masks = readMasks(bytes, header, headerSize);
        return header;
    }
    reader.seek(kFileHeaderSize + headerSize);
    while (reader.position() + 3 <= header.dataOffset && header.palette.size() < 256) {
        const Bytes entry = reader.take(core ? 3 : 4);
        header.palette.push_back(colourOf(entry.octets()[2], entry.octets()[1], entry.octets()[0]));
    }
    return header;
}

void decodeRuns(ByteReader reader, const Header& header, std::uint8_t* out, const Control& control) {
    const int bits = header.compression == kRle8 ? 8 : 4;
    Index x = 0;
    Index y = 0;
    const auto put = [&](std::uint32_t index) {
        if (y >= header.height)
            reject("damaged BMP: its runs go past the last row");
        if (x < header.width) // Some writers fill the row's padding too.
            out[header.rowAt(y) * header.width + x] = static_cast<std::uint8_t>(index);
        ++x;
    };
    for (;;) {
        const Index count = reader.u8();
        const auto code = reader.read<std::uint8_t>();
        if (count > 0) {
            for (Index at = 0; at < count; ++at)
                put(packedSample(&code, at % (8 / bits), bits));
        } else if (code == 0) { // End of the row.
            control.checkpoint(y, header.height);
            x = 0;
            ++y;
        } else if (code == 1) { // End of the image.
            return;
        } else if (code == 2) { // A jump.
            x += reader.u8();
            y += reader.u8();
        } else {
            const Bytes literal = reader.take(ceilDiv(Index{code} * bits, 16) * 2);
            for (Index at = 0; at < code; ++at)
                put(packedSample(literal.octets(), at, bits));
        }
    }
}

void decodeRows(const Bytes& data, const Header& header, std::uint8_t* out, const Control& control) {
    const Index rowBytes = ceilDiv(header.width * header.bits, 32) * 4;
    const Bytes rows = data.slice(0, checkedProduct(rowBytes, header.height));
    for (Index y = 0; y < header.height; ++y) {
        control.checkpoint(y, header.height);
        const std::uint8_t* row = rows.octets() + y * rowBytes;
        std::uint8_t* sample = out + header.rowAt(y) * header.width * header.channels();
        for (Index x = 0; x < header.width; ++x) {
            if (header.masks.empty()) {
                *sample++ = static_cast<std::uint8_t>(packedSample(row, x, header.bits));
                continue;
            }
            std::uint32_t pixel = 0;
            std::memcpy(&pixel, row + x * header.bits / 8, header.bits / 8);
            for (const std::uint32_t mask : header.masks)
                *sample++ = static_cast<std::uint8_t>(std::uint64_t{pixel & mask} * 255 / mask);
        }
    }
}

Tensor decode(const Bytes& bytes, const Header& header, const Control& control) {
    const Buffer buffer = decodeBuffer(DType::UInt8, header.shape());
    if (header.compression == kRle8 || header.compression == kRle4)
        decodeRuns(ByteReader(bytes, header.dataOffset), header, buffer.data(), control);
    else
        decodeRows(bytes.from(header.dataOffset), header, buffer.data(), control);
    ImageFileInfo info;
    info.palette = header.palette;
    info.hasAlpha = header.channels() == 4;
    Tensor tensor = imageTensor(buffer.bytes(), {DType::UInt8}, header.shape(), info);
    if (header.bits == 16)
        tensor.notes.emplace_back("The file packs a pixel into 16 bits; its channels are widened to 0..255.");
    return tensor;
}

} // namespace

bool looksLikeBmp(const Bytes& bytes) {
    // A two-letter magic number is too weak, so the header size must be a valid one too.
    constexpr std::array<Index, 7> kHeaderSizes{12, 40, 52, 56, 64, 108, 124};
    return bytes.size() >= kFileHeaderSize + 4 && bytes.text().starts_with("BM") &&
           std::ranges::count(kHeaderSizes, ByteReader(bytes, kFileHeaderSize).u32()) > 0;
}

Entries listBmp(const Bytes& bytes, const FormatHints& /*hints*/) {
    const Header header = readHeader(bytes);
    return {Entry::lazy("", DType::UInt8, header.shape(),
                        [=](const Control& control) { return decode(bytes, header, control); })};
}

} // namespace ti
