#pragma once

#include "app/requests/arguments.hpp"

namespace ti::cli {

/// What is said of one trace, or of where a second parts from it.
class TraceReport {
public:
    /// Rejects a pair of which only one is a trace.
    TraceReport(const Sources& traces, const Arguments& arguments, const Inspector& inspector);

    /// Whether a step has a fault, or the two differ.
    [[nodiscard]] bool isWrong() const;
    /// The text, or the JSON.
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string html() const;

private:
    const Arguments& m_arguments;
    Sources m_sources;
    Traced m_first;
    std::optional<ComparedTraces> m_pair;
};

} // namespace ti::cli
