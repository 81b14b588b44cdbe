#pragma once

#include "app/requests/arguments.hpp"

namespace ti::cli {

/// The results of a comparison, entry by entry. Only the worst is kept whole.
class ComparisonOutcomes {
public:
    explicit ComparisonOutcomes(const Arguments& arguments)
        : m_wantsJson(arguments.json), m_dialect(arguments.chosenDialect()), m_model(arguments.model) {}

    void add(EntryComparison result);
    /// Once all are added: runs the model, if there is one, on both sides of the worst.
    void askModel(const Inspector& inspector, Sources sources);

    [[nodiscard]] const EntryComparison& worst() const { return m_worst; }
    [[nodiscard]] const Predictions& predictions() const { return m_predictions; }
    /// For a page. Rejects an entry that could not be compared.
    [[nodiscard]] Compared worstOf(Sources sources) const;
    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string text() const;

private:
    bool m_wantsJson;
    std::optional<Dialect> m_dialect;
    ModelPtr m_model;
    Predictions m_predictions;
    std::vector<std::string> m_json;
    std::string m_overview;
    EntryComparison m_worst;
    std::size_t m_worstAt = 0;
    std::size_t m_count = 0;
};

} // namespace ti::cli
