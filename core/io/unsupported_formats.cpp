#include "core/io/unsupported_formats.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/io/containers/pickle.hpp"
#include "core/io/readers.hpp"

#include <zlib.h>

#include <array>

namespace ti {
namespace {

using namespace std::string_view_literals;

struct UnsupportedFormat {
    std::size_t offset;
    std::string_view magic;
    std::string_view cause;
};

constexpr std::string_view kAvif = "an AVIF image, which is not read; convert it to PNG";
constexpr std::string_view kHeif = "a HEIF image, which is not read; convert it to PNG";

constexpr std::array kUnsupportedFormats{
    UnsupportedFormat{0, "version https://git-lfs", "a Git LFS pointer, not the data; run 'git lfs pull'"},
    UnsupportedFormat{4, "ftypavi", kAvif},
    UnsupportedFormat{4, "ftyphei", kHeif},
    UnsupportedFormat{4, "ftyphev", kHeif},
    UnsupportedFormat{4, "ftypmif1", kHeif},
    UnsupportedFormat{4, "ftypmsf1", kHeif},
    UnsupportedFormat{4, "ftyp", "an MP4 or QuickTime video, which is not read; save a frame as PNG"},
    UnsupportedFormat{4, "JXL \r\n", "a JPEG XL image, which is not read; convert it to PNG"},
    UnsupportedFormat{4, "jP  \r\n", "a JPEG 2000 image, which is not read; convert it to PNG"},
    UnsupportedFormat{0, "%PDF-", "a PDF document, not a tensor or image"},
};

struct UnreadFormat {
    std::size_t offset;
    std::string_view magic;
    std::string_view name;
    std::string_view advice = "save the array with np.save";
};

constexpr std::string_view kUnpack = "unpack it first";
constexpr std::string_view kExportModel = "export the model to ONNX";
constexpr std::string_view kSaveFrame = "save a frame as PNG";
constexpr std::string_view kTextPickle = "a pickle of protocol 0 or 1";
constexpr std::string_view kNewerProtocol = "save it with protocol 2 or later";

constexpr std::array kUnreadFormats{
    UnreadFormat{0, "\x1F\x8B\x08\x00"sv, "a gzip file", kUnpack},
    UnreadFormat{0, "\x1F\x8B\x08\x08", "a gzip file", kUnpack}, // This variant stores the original file name.
    UnreadFormat{4, "1AY&SY", "a bzip2 file", kUnpack},
    UnreadFormat{0, "\xFD\x37zXZ", "an xz file", kUnpack},
    UnreadFormat{0, "\x28\xB5\x2F\xFD", "a Zstandard file", kUnpack},
    UnreadFormat{0, "\x04\x22\x4D\x18", "an LZ4 file", kUnpack},
    UnreadFormat{0, "7z\xBC\xAF\x27\x1C", "a 7-Zip archive", kUnpack},
    UnreadFormat{257, "ustar", "a tar archive", kUnpack},
    UnreadFormat{0, "cnumpy.", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "ctorch.", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "(dp0\n", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "(dp1\n", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "(lp0\n", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "(lp1\n", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "(cnumpy.", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "(ctorch.", kTextPickle, kNewerProtocol},
    UnreadFormat{0, "}q\0X"sv, kTextPickle, kNewerProtocol},
    UnreadFormat{0, "}q\0("sv, kTextPickle, kNewerProtocol},
    UnreadFormat{0, "]q\0c"sv, kTextPickle, kNewerProtocol},
    UnreadFormat{0, "]q\0("sv, kTextPickle, kNewerProtocol},
    UnreadFormat{0, "\x89HDF\r\n", "an HDF5 file"},
    UnreadFormat{0, "MATLAB ", "a MATLAB file"},
    UnreadFormat{0, "CDF\x01\x00"sv, "a NetCDF file"},
    UnreadFormat{0, "CDF\x02\x00"sv, "a NetCDF file"},
    UnreadFormat{128, "DICM", "a DICOM file", "save pydicom's pixel_array with np.save"},
    UnreadFormat{344, "n+1\0"sv, "a NIfTI file"},
    UnreadFormat{4, "n+2\0"sv, "a NIfTI file"},
    UnreadFormat{0, "NRRD000", "an NRRD file"},
    UnreadFormat{0, "SIMPLE  =", "a FITS file"},
    UnreadFormat{0, "PAR1\x15", "a Parquet file"},
    UnreadFormat{0, "ARROW1", "an Arrow file"},
    UnreadFormat{0, "GGUF\x03\x00"sv, "a GGUF model", kExportModel},
    UnreadFormat{0, "#?RADIANCE", "a Radiance HDR image", "convert it to EXR"},
    UnreadFormat{0, "8BPS\0"sv, "a Photoshop image", "convert it to PNG"},
    UnreadFormat{0, "YUV4MPEG2", "a Y4M video", kSaveFrame},
    UnreadFormat{0, "\x1A\x45\xDF\xA3", "a Matroska or WebM video", kSaveFrame},
    UnreadFormat{8, "AVI LIST", "an AVI video", kSaveFrame},
};

bool hasMagic(const Bytes& bytes, std::size_t offset, std::string_view magic) {
    return bytes.text().size() > offset && bytes.text().substr(offset).starts_with(magic);
}

/// Recognizes the output of joblib.dump with `compress`. zlib's header is only two bytes, which pixels can match by
/// chance, so the data must also inflate to the start of a pickle.
bool isDeflatedPickle(const Bytes& bytes) {
    constexpr Index kEnoughInput = 1024;
    constexpr std::size_t kEnoughOutput = 32;
    std::array<Bytef, kEnoughOutput> start{};
    uLongf size = start.size();
    const int status = uncompress(start.data(), &size, bytes.octets(), std::min(bytes.size(), kEnoughInput));
    return status == Z_BUF_ERROR && size == start.size() && start[0] == 0x80;
}

} // namespace

void rejectNonTensorFormats(const Bytes& bytes) {
    if (bytes.size() == 0)
        reject("the file is empty");
    for (const UnsupportedFormat& format : kUnsupportedFormats)
        if (hasMagic(bytes, format.offset, format.magic))
            reject("{}", format.cause);
    const std::string text = lowered(trimmed(bytes.text().substr(0, 256)));
    if (text.starts_with("<!doctype") || text.starts_with("<html") || text.starts_with("<?xml"))
        reject("an HTML or XML page, not a tensor or image; a download probably failed");
}

void rejectUnreadFormats(const Bytes& bytes) {
    if (looksLikeJoblib(bytes))
        reject("{}", kJoblibCause);
    if (isDeflatedPickle(bytes))
        reject("a compressed joblib file or pickle, which is not read; save the array with np.save");
    for (const UnreadFormat& format : kUnreadFormats)
        if (hasMagic(bytes, format.offset, format.magic))
            reject("{}, which is not read; {}", format.name, format.advice);
}

} // namespace ti
