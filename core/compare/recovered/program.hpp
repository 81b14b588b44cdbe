#pragma once

#include "core/base/text.hpp"
#include "core/compare/recovered/recovered.hpp"

#include <fmt/core.h>

namespace ti {

/// The lines of one library's program, as they are being written.
class Program {
protected:
    explicit Program(const Recovered& recovered) : m_steps(recovered), m_framing(recovered.framing) {}

    template <class... Args>
    void add(fmt::format_string<Args...> line, Args&&... args) {
        m_lines.push_back(fmt::format(line, std::forward<Args>(args)...));
    }

    /// Padding that is no whole level can only come after the recipe.
    [[nodiscard]] bool padsValues() const { return m_steps.padMode == op::PadMode::Constant && !m_steps.fillLevel(); }

    [[nodiscard]] std::string finished(Dialect dialect) {
        if (!m_steps.finish.empty())
            m_lines.push_back(m_steps.finish.code(dialect));
        return joined(m_lines, "\n");
    }

    const Recovered& m_steps;
    const Framing& m_framing;
    Lines m_lines;
};

} // namespace ti
