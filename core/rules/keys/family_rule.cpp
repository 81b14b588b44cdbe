#include "core/rules/keys/family_rule.hpp"

#include "core/rules/keys/recipe_evidence.hpp"

namespace ti {

bool isPlainInput(const Inspection& inspection) {
    const std::optional<RecipeFit>& fit = inspection.recipe();
    if (!fit)
        return inspection.statistics.all.min >= 0;
    const Family family = familyOf(fit->recipe().scaling);
    return fit->hypothesis.isHealthy() && (family == Family::Pixels || family == Family::Unit);
}

std::string FamilyRule::text() const {
    return fmt::format("{}{}", kAny, nameOf(familyOf(recipe().scaling)));
}

std::string FamilyRule::json() const {
    return fmt::format(R"({{"family":"{}"}})", nameOf(familyOf(recipe().scaling)));
}

void FamilyRule::addHints(Choices& /*choices*/, Goal& goal) const {
    goal.recipe = recipe();
    goal.anyOfFamily = true;
}

void FamilyRule::checkList(std::span<CheckedTensor> members) const {
    for (CheckedTensor& member : members) {
        if (member.hasTrustedValues())
            checkOne(member);
        else
            member.skip(text(), member.whyValuesAreInDoubt());
    }
}

void FamilyRule::checkOne(CheckedTensor& subject) const {
    const auto& fit = subject.inspection().recipe();
    const bool showsMember = fit && areAlike(fit->recipe().scaling, recipe().scaling);
    const Recipe& member = showsMember ? fit->recipe() : recipe();
    std::optional<RecipeEvidence> evidence = checkEachItem(subject, member);
    if (!evidence)
        evidence = checkPooled(std::array{&subject}, member);
    const Recipe* rival = evidence->disproof ? findRecipe(evidence->disproof->got) : nullptr;
    if (rival != nullptr && areAlike(rival->scaling, member.scaling))
        evidence.emplace();
    if (evidence->disproof && m_excusesPlainInput && isPlainInput(subject.inspection()))
        evidence = RecipeEvidence{
            .doubt = "the input is not normalized as the weights expect, but the model's forward may do that"};
    evidence->recordFor(subject, text());
}

} // namespace ti
