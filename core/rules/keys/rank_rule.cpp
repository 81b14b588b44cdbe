#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/rules/checked_tensor.hpp"

namespace ti {
namespace {

class RankRule : public Rule {
public:
    explicit RankRule(Index rank) : Rule(RuleKey::Rank), m_rank(rank) {}

    [[nodiscard]] std::string text() const override { return std::to_string(m_rank); }

    void check(CheckedTensor& subject) const override {
        const int rank = subject.tensor().rank();
        subject.judge(rank == m_rank, {.expected = text(), .got = std::to_string(rank)});
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        Plan plan(inspection);
        plan.toRank(m_rank);
        return plan.actionToMatch(mismatch);
    }

private:
    Index m_rank;
};

RulePtr rankFromText(std::string_view text) {
    const Index rank = parseInteger(text).value_or(-1);
    if (rank < 0)
        reject("the rank '{}' is not a whole number", printable(text));
    return std::make_shared<RankRule>(rank);
}

} // namespace

const RuleMethods rules::kRank{.fromText = rankFromText};

} // namespace ti
