#include "core/io/metadata_list.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace ti {
namespace {

/// Not in the middle of a UTF-8 sequence.
std::string_view cutTo(std::string_view text, std::size_t length) {
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < text.size() && continues(text[length]))
        --length;
    return text.substr(0, length);
}

} // namespace

void MetadataList::add(const MetadataValue& aside) {
    if (isFull() || std::ssize(aside.name) > limits::kNameBytes || (aside.texts.empty() && aside.numbers.empty()))
        return;
    MetadataValue kept{.name = printable(aside.name)};
    for (Index at = 0; at < std::min(std::ssize(aside.texts), kValues) && !isFull(); ++at) {
        kept.texts.push_back(printable(cutTo(aside.texts[at], kTextBytes)));
        m_keptBytes += Index{sizeof(std::string)} + std::ssize(kept.texts.back());
    }
    for (Index at = 0; at < std::min(std::ssize(aside.numbers), kValues) && !isFull(); ++at) {
        kept.numbers.push_back(aside.numbers[at]);
        m_keptBytes += Index{sizeof(double)};
    }
    m_keptBytes += std::ssize(kept.name);
    m_metadata.push_back(std::move(kept));
}

void MetadataList::nestUnder(const std::string& parent, Index first) {
    if (first == size())
        return;
    const std::string shown = printable(cutTo(parent, limits::kNameBytes));
    for (MetadataValue& aside : std::span(m_metadata).subspan(first)) {
        aside.name = aside.name.empty() ? shown : shown + "." + aside.name;
        m_keptBytes += std::ssize(shown);
    }
}

Index MetadataList::allowReading(Index wanted) {
    const Index allowed = isFull() ? 0 : std::min(wanted, kBytes - m_readBytes);
    m_readBytes += allowed;
    return allowed;
}

} // namespace ti
