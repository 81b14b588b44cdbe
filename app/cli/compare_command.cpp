#include "app/cli/commands.hpp"
#include "core/base/error.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/json.hpp"

namespace ti::cli {
namespace {

/// The results entry by entry. Only the worst is kept whole.
class Outcomes {
public:
    explicit Outcomes(const Arguments& arguments) : m_wantsJson(arguments.json), m_dialect(arguments.chosenDialect()) {}

    void add(EntryComparison result) {
        if (m_wantsJson)
            m_json.push_back(comparisonJson(result, m_dialect));
        m_overview += fmt::format("{:<10} {}: {}\n", nameOf(result.verdict()), result.name,
                                  result.comparison ? summaryText(*result.comparison) : result.problem);
        if (m_count == 0 || result.verdict() > m_worst.verdict()) {
            m_worst = std::move(result);
            m_worstAt = m_count;
        }
        ++m_count;
    }

    [[nodiscard]] const EntryComparison& worst() const { return m_worst; }
    [[nodiscard]] std::string json() const {
        return m_count > 1 ? containerComparisonJson(m_json, m_worstAt) : m_json[0];
    }

    [[nodiscard]] std::string text() const {
        const std::string ofWorst =
            m_worst.comparison ? comparisonText(*m_worst.comparison, m_dialect)
                               : "next: Give both files the same readable entries, or compare one with --key.\n";
        return m_count > 1 ? fmt::format("{}\nThe worst is '{}'.\n{}", m_overview, m_worst.name, ofWorst) : ofWorst;
    }

private:
    bool m_wantsJson;
    std::optional<Dialect> m_dialect;
    std::vector<std::string> m_json;
    std::string m_overview;
    EntryComparison m_worst;
    std::size_t m_worstAt = 0;
    std::size_t m_count = 0;
};

} // namespace

int compareCommand(const Arguments& arguments) {
    CompareOptions options{.keyA = arguments.key,
                           .keyB = arguments.keyB,
                           .inspectB = arguments.inspectOptions(),
                           .tolerance = arguments.tolerance};
    if (arguments.layoutA)
        options.inspectA.choices.layout = parseLayout(*arguments.layoutA);
    Outcomes outcomes(arguments);
    const Inspector inspector({}, arguments.inputs());
    const auto [a, b] =
        inspector.openPair(pathOf(arguments.paths[0]), pathOf(arguments.paths[1]), arguments.openOptions(), options);
    inspector.compare(a, b, options, [&](EntryComparison result) { outcomes.add(std::move(result)); });

    const EntryComparison& worst = outcomes.worst();
    if (arguments.html && !worst.comparison)
        reject("no page can be made for '{}': {}; choose an entry with --key", worst.name, worst.problem);
    if (arguments.html)
        inspector.saveHtml(pathOf(*arguments.html), {{a, b}, std::make_shared<const Comparison>(*worst.comparison)},
                           a->name(), b->name());
    fmt::print(arguments.printed(), "{}",
               arguments.outputOf([&] { return outcomes.json(); }, [&] { return outcomes.text(); }));
    return worst.verdict() >= Verdict::Explained ? kSomethingWrong : kAllWell;
}

} // namespace ti::cli
