#include "core/io/files/kept_input.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/formats.hpp"

namespace ti {
namespace {

/// Enough to reach the first key behind any usual indentation.
constexpr Index kSniffedBytes = 256;

bool startsLikeJsonObject(std::string_view bytes) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const std::string_view text = trimmed(bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    // A safetensors file starts with a length whose bytes may happen to be a brace and a quote, but zeros follow.
    if (!text.starts_with('{') || text.find('\0') != std::string_view::npos)
        return false;
    return trimmed(text.substr(1)).find_first_of("\"}") == 0;
}

} // namespace

KeptInput::KeptInput(Path path, const Control& control) : m_path(std::move(path)) {
    if (std::error_code error; std::filesystem::is_fifo(m_path, error))
        m_piped = naming(printable(textOf(m_path)), [&] { return InputFile::open(m_path, 0, control).bytes(); });
}

bool KeptInput::holdsJson() const {
    const std::string extension = extensionOf(m_path);
    if (extension == ".json")
        return true;
    if (isDataExtension(extension))
        return false;
    return m_piped ? startsLikeJsonObject(m_piped->text().substr(0, kSniffedBytes))
                   : startsLikeJsonObject(partOfFile(m_path, 0, kSniffedBytes));
}

} // namespace ti
