#pragma once

#include <cstdint>
#include <initializer_list>

namespace ti {

/// What a tensor holds, which decides the detectors that look at it and the advice that it gets.
enum class Kind : std::uint8_t {
    Photo,    ///< Pictures of one, three or four channels.
    Features, ///< Maps of any other number of channels.
    Labels,   ///< Regions of whole-numbered ids.
    Other,    ///< Anything without a layout.
};

class KindSet {
public:
    constexpr KindSet(std::initializer_list<Kind> kinds) {
        for (const Kind kind : kinds)
            m_bits |= bitOf(kind);
    }

    [[nodiscard]] static constexpr KindSet all() {
        KindSet every{};
        every.m_bits = ~0U;
        return every;
    }

    [[nodiscard]] constexpr bool contains(Kind kind) const { return (m_bits & bitOf(kind)) != 0; }

private:
    static constexpr unsigned bitOf(Kind kind) { return 1U << static_cast<unsigned>(kind); }

    unsigned m_bits = 0;
};

} // namespace ti
