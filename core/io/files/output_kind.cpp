#include "core/io/files/output_kind.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/names.hpp"
#include "core/base/printable.hpp"
#include "core/io/byte_reader.hpp"

#include <nlohmann/json.hpp>
#include <zlib.h>

namespace ti {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPngStart = "\x89PNG";
constexpr std::size_t kAfterPngHeader = 33;
constexpr std::string_view kPngMarkChunk = "tEXtSoftware\0Tensor Inspector"sv;
constexpr std::string_view kBmpStart = "BM";
/// BMP leaves four bytes here to the program that writes it.
constexpr std::size_t kBmpMarkOffset = 6;
constexpr std::string_view kBmpMark = "TInS";

bool hasTextAt(const Path& path, Index offset, std::string_view text) {
    return partOfFile(path, offset, std::ssize(text)) == text;
}

bool hasSafetensorsKey(const Path& path, std::string_view keyStart) {
    constexpr Index kLengthBytes = 8;
    if (!hasTextAt(path, kLengthBytes, "{"))
        return false;
    const Index length = ByteReader(Bytes::owning(partOfFile(path, 0, kLengthBytes))).u32();
    const std::string header = partOfFile(path, kLengthBytes, std::min(length, limits::kJsonHeaderBytes));
    return header.find(fmt::format("\"{}", keyStart)) != std::string::npos;
}

bool isJsonWithKeys(const Path& path, const char* first, const char* second) {
    const auto json = nlohmann::json::parse(partOfFile(path, 0, limits::kConfigBytes), nullptr, false);
    return json.contains(first) && json.contains(second);
}

bool isOurTrace(const Path& path) {
    return hasSafetensorsKey(path, "tensor_inspector_trace\"");
}

bool isOurArrays(const Path& path) {
    return hasSafetensorsKey(path, "backend:") && !isOurTrace(path);
}

bool isOurContract(const Path& path) {
    return isJsonWithKeys(path, "version", "tensors");
}

bool isOurTraceJson(const Path& path) {
    return isJsonWithKeys(path, "steps", "first_problem");
}

bool isOurPage(const Path& path) {
    constexpr Index kFooterBytes = 128;
    const Index start = std::max<Index>(FileStamp::of(path).size - kFooterBytes, 0);
    return partOfFile(path, start, kFooterBytes).find("<footer>Tensor Inspector ") != std::string::npos;
}

bool isOurImage(const Path& path) {
    if (hasTextAt(path, 0, kBmpStart))
        return hasTextAt(path, kBmpMarkOffset, kBmpMark);
    return hasTextAt(path, 0, kPngStart) && hasTextAt(path, kAfterPngHeader + sizeof(std::uint32_t), kPngMarkChunk);
}

bool isOurNpy(const Path& path) {
    constexpr Index kLongestHeader = 1024;
    const std::string start = partOfFile(path, 0, kLongestHeader);
    return start.starts_with("\x93NUMPY") && start.find(kOwnNpyHeaderEnd) < start.find('}');
}

struct OutputRow {
    std::string_view name;
    std::string_view description;
    bool (*isEarlierOutput)(const Path&);
};

/// In the order of `OutputKind`.
constexpr std::array kOutputRows{
    OutputRow{"arrays", "a file that ti.save wrote", isOurArrays},
    OutputRow{"contract", "a contract", isOurContract},
    OutputRow{"trace", "a trace", isOurTrace},
    OutputRow{"trace-json", "a trace's JSON report", isOurTraceJson},
    OutputRow{"page", "a page that Tensor Inspector wrote", isOurPage},
    OutputRow{"image", "an image that Tensor Inspector wrote", isOurImage},
    OutputRow{"npy", "an array that Tensor Inspector exported", isOurNpy},
};

std::string bigEndianWord(std::size_t value) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U})
        bytes += static_cast<char>(value >> shift);
    return bytes;
}

std::string pngChunk(std::string_view typeAndData) {
    constexpr std::size_t kTypeBytes = 4;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(typeAndData.data()), typeAndData.size());
    return bigEndianWord(typeAndData.size() - kTypeBytes) + std::string(typeAndData) + bigEndianWord(checksum);
}

} // namespace

OutputKind parseOutputKind(std::string_view name) {
    std::array<std::string_view, kOutputRows.size()> names;
    std::ranges::transform(kOutputRows, names.begin(), &OutputRow::name);
    return parseName<OutputKind>("kind of output", names, name);
}

void requireReplaceable(const Path& path, OutputKind kind) {
    const OutputRow& row = kOutputRows[static_cast<std::size_t>(kind)];
    if (FileStamp::of(path).size > 0 && !row.isEarlierOutput(path))
        reject("{}: this file is not {}, so it is kept; choose another name for the output, or delete the file",
               printable(textOf(path)), row.description);
}

std::string markedAsOurs(std::string image) {
    if (image.starts_with(kPngStart))
        image.insert(kAfterPngHeader, pngChunk(kPngMarkChunk));
    else if (image.starts_with(kBmpStart))
        image.replace(kBmpMarkOffset, kBmpMark.size(), kBmpMark);
    return image;
}

} // namespace ti
