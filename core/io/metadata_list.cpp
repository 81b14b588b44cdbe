#include "core/io/metadata_list.hpp"

#include "core/base/limits.hpp"
#include "core/base/printable.hpp"

#include <algorithm>

namespace ti {
namespace {

/// Truncates the text to at most `length` bytes, without splitting a UTF-8 character.
std::string_view truncatedTo(std::string_view text, std::size_t length) {
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < text.size() && continues(text[length]))
        --length;
    return text.substr(0, length);
}

} // namespace

void MetadataList::add(const MetadataValue& value) {
    if (isFull() || std::ssize(value.name) > limits::kNameBytes || (value.texts.empty() && value.numbers.empty()))
        return;
    MetadataValue kept{.name = printable(value.name)};
    for (Index at = 0; at < std::min(std::ssize(value.texts), kMostListItems) && !isFull(); ++at) {
        kept.texts.push_back(printable(truncatedTo(value.texts[at], kTextBytes)));
        m_keptBytes += Index{sizeof(std::string)} + std::ssize(kept.texts.back());
    }
    for (Index at = 0; at < std::min(std::ssize(value.numbers), kMostListItems) && !isFull(); ++at) {
        kept.numbers.push_back(value.numbers[at]);
        m_keptBytes += Index{sizeof(double)};
    }
    m_keptBytes += std::ssize(kept.name);
    m_metadata.push_back(std::move(kept));
}

void MetadataList::nestUnder(const std::string& parent, Index first) {
    if (first == size())
        return;
    const std::string shown = printable(truncatedTo(parent, limits::kNameBytes));
    for (MetadataValue& value : std::span(m_metadata).subspan(first)) {
        value.name = value.name.empty() ? shown : shown + "." + value.name;
        m_keptBytes += std::ssize(shown);
    }
}

Index MetadataList::allowReading(Index wanted) {
    const Index allowed = isFull() ? 0 : std::min(wanted, kBytes - m_readBytes);
    m_readBytes += allowed;
    return allowed;
}

} // namespace ti
