#include "core/io/yaml_names.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/json_text.hpp"

#include <algorithm>
#include <charconv>

namespace ti {
namespace {

/// Reads the value that follows `names:`.
class YamlNamesParser {
public:
    explicit YamlNamesParser(std::string_view text) : m_text(text) {}

    ClassNames parse() {
        skipBlanks();
        if (accept('['))
            return inlineItems(']');
        return accept('{') ? inlineItems('}') : blockItems();
    }

private:
    static constexpr std::string_view kBlanks = " \t\r\n";

    static bool isBlank(char letter) { return kBlanks.find(letter) != std::string_view::npos; }

    bool accept(char letter) {
        const bool found = m_text.starts_with(letter);
        m_text.remove_prefix(found ? 1 : 0);
        return found;
    }

    void skip(std::string_view letters) {
        m_text.remove_prefix(std::min(m_text.find_first_not_of(letters), m_text.size()));
    }

    /// Comments too.
    void skipBlanks() {
        for (skip(kBlanks); m_text.starts_with('#'); skip(kBlanks))
            m_text.remove_prefix(std::min(m_text.find('\n'), m_text.size()));
    }

    /// Takes a key such as `3:` or `'3':`, if one comes next.
    std::optional<Index> acceptId() {
        const std::size_t end = m_text.find_first_not_of("0123456789'\" ");
        if (end == std::string_view::npos || m_text[end] != ':')
            return std::nullopt;
        const std::vector<std::string> digits = split(m_text.substr(0, end), "'\" ");
        const std::optional<Index> id = digits.size() == 1 ? parseInteger(digits[0]) : std::nullopt;
        m_text.remove_prefix(id ? end + 1 : 0);
        return id;
    }

    /// They end at whatever is neither `- name` nor `id: name`, which is the file's next key.
    ClassNames blockItems() {
        ClassNames names;
        for (;; skipBlanks()) {
            const bool listed = m_text.size() > 1 && isBlank(m_text[1]) && accept('-');
            const std::optional<Index> id = listed ? std::ssize(names) : acceptId();
            if (!id)
                return names;
            skip(" \t");
            names[*id] = scalar("\n");
        }
    }

    ClassNames inlineItems(char closer) {
        ClassNames names;
        for (skipBlanks(); !accept(closer); skipBlanks()) {
            const std::optional<Index> id = closer == ']' ? std::ssize(names) : acceptId();
            if (!id)
                reject("its 'names' has a key that is no class id");
            skipBlanks();
            names[*id] = scalar(",]}");
            skipBlanks();
            if (!accept(',') && !m_text.starts_with(closer))
                reject("its 'names' is not closed by '{}'", closer);
        }
        return names;
    }

    std::string scalar(std::string_view enders) {
        if (accept('\''))
            return quoted('\'');
        if (accept('"'))
            return quoted('"');
        std::string text;
        while (!m_text.empty() && enders.find(m_text[0]) == std::string_view::npos) {
            if (m_text[0] == '#' && (text.empty() || isBlank(text.back())))
                break;
            takeLetter(text);
        }
        return text;
    }

    std::string quoted(char quote) {
        std::string text;
        while (!m_text.empty()) {
            if (quote == '"' && accept('\\'))
                takeEscape(text);
            else if (!accept(quote))
                takeLetter(text);
            else if (quote == '\'' && accept(quote))
                text += quote;
            else
                return text;
        }
        reject("a quote in its 'names' is not closed");
    }

    /// A writer may break a long line at any space.
    void takeLetter(std::string& text) {
        if (accept('\n')) {
            skip(kBlanks);
            text += ' ';
        } else if (!accept('\r')) {
            text += m_text[0];
            m_text.remove_prefix(1);
        }
    }

    /// PyYAML writes all that is not ASCII as \xE9, \u732B or \U0001F408.
    void takeEscape(std::string& text) {
        constexpr std::string_view kHexForms = "xuU";
        constexpr int kHexadecimal = 16;
        if (m_text.empty())
            return;
        const std::size_t form = kHexForms.find(m_text[0]);
        if (form == std::string_view::npos) {
            takeLetter(text);
            return;
        }
        const std::string_view digits = m_text.substr(1, std::size_t{2} << form);
        std::uint32_t point = '?';
        std::from_chars(digits.data(), digits.data() + digits.size(), point, kHexadecimal);
        appendUtf8(text, point);
        m_text.remove_prefix(1 + digits.size());
    }

    std::string_view m_text;
};

} // namespace

std::optional<ClassNames> yamlNames(std::string_view text) {
    constexpr std::string_view kKey = "names:";
    for (std::size_t at = text.find(kKey); at != std::string_view::npos; at = text.find(kKey, at + 1))
        if (at == 0 || text[at - 1] == '\n')
            return YamlNamesParser(text.substr(at + kKey.size())).parse();
    return std::nullopt;
}

} // namespace ti
