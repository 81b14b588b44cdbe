#include "app/requests/comparison_outcomes.hpp"

#include "core/base/error.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/json/json.hpp"
#include "core/report/model_text.hpp"

namespace ti::cli {

void ComparisonOutcomes::add(EntryComparison result) {
    if (m_wantsJson)
        m_json.push_back(comparisonJson(result, m_dialect));
    const std::string names = result.name == result.nameInB ? result.name : result.name + " and " + result.nameInB;
    m_overview += fmt::format("{:<10} {}: {}\n", nameOf(result.verdict()), names,
                              result.comparison ? summaryText(*result.comparison) : result.problem);
    if (m_count == 0 || result.verdict() > m_worst.verdict()) {
        m_worst = std::move(result);
        m_worstAt = m_count;
    }
    ++m_count;
}

void ComparisonOutcomes::askModel(const Inspector& inspector, Sources sources) {
    if (m_model && m_worst.comparison)
        m_predictions = inspector.predict(worstOf(std::move(sources)), *m_model);
}

Compared ComparisonOutcomes::worstOf(Sources sources) const {
    if (!m_worst.comparison)
        reject("no page can be made for '{}': {}; choose an entry with --key", m_worst.name, m_worst.problem);
    return {std::move(sources), std::make_shared<const Comparison>(*m_worst.comparison)};
}

std::string ComparisonOutcomes::json() const {
    std::string all = m_count > 1 ? containerComparisonJson(m_json, m_worstAt) : m_json[0];
    if (!m_model || !m_worst.comparison)
        return all;
    return comparisonJsonWith(all, *m_model, *m_worst.comparison->b, m_predictions, m_dialect.value_or(Dialect::NumPy));
}

std::string ComparisonOutcomes::text() const {
    const std::string ofModel =
        m_model && m_worst.comparison ? pairModelText(*m_model, *m_worst.comparison->b, m_predictions) : "";
    const std::string ofWorst = m_worst.comparison
                                    ? comparisonText(*m_worst.comparison, m_dialect, ofModel)
                                    : "next: Give both files the same readable entries, or compare one with --key.\n";
    return m_count > 1 ? fmt::format("{}\nThe worst is '{}'.\n{}", m_overview, m_worst.name, ofWorst) : ofWorst;
}

} // namespace ti::cli
