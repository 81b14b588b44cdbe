#include "ui/pages/reading/reading_chips.hpp"

#include "core/report/verdict.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

/// The tone of the worst finding that has one of these ids, breaks one of these rules, or does one of these harms.
Tone chipTone(const Inspection& inspection, std::initializer_list<FindingId> ids, std::initializer_list<Check> rules,
              std::initializer_list<Harm> harms) {
    const Finding* harm = inspection.harmTo(harms);
    Tone tone = harm != nullptr ? toneOf(*harm) : Tone::Neutral;
    for (const Finding& finding : inspection.findings) {
        const bool breaksRule = finding.mismatch && std::ranges::count(rules, finding.mismatch->rule) > 0;
        if (breaksRule || std::ranges::count(ids, finding.id) > 0)
            tone = std::max(tone, toneOf(finding));
    }
    return tone;
}

bool hasRecipe(const Inspection& inspection) {
    if (inspection.meaning.isAmong(kTables) || showsPlanes(inspection))
        return false;
    return !inspection.meaning.isAmong(kMeasurements) || inspection.meaning.values.white;
}

QString layoutTitle(const Inspection& inspection, ReadingChips::Room room) {
    QStringList words;
    const bool hasAxesToName =
        inspection.axes().hasImages() && !inspection.meaning.isAmong(kTables | KindSet{Kind::Patches});
    if (hasAxesToName) {
        // A video clip with four axes also has an image layout, but that would label its frames as a batch.
        const std::string name =
            isSequence(inspection) ? inspection.axes().letters() : inspection.meaning.axes.shownAs();
        words << qs(name) + (inspection.meaning.axes.ambiguous ? "?" : "");
    }
    if (room == ReadingChips::Room::Ample)
        words << sizesText(inspection.asStored().tensor.shape);
    return inspection.choices.otherMemoryOrder ? QObject::tr("%1, other order").arg(words.join(' ')) : words.join(' ');
}

} // namespace

ReadingChips::ReadingChips(ReadingsDrawer& drawer, Room room) : m_room(room) {
    named("layoutChip", layoutChip())->describe(tr("Layout and shape. Show every layout (Shift+L)"));
    named("orderChip", orderChip())->describe(tr("Channel order. Show both (Shift+B)"));
    named("recipeChip", recipeChip())
        ->describe(tr("How the values were scaled. Show it under other recipes (Shift+R)"));
    layoutChip()->setFont(fontOf(TextStyle::Mono));
    for (std::size_t at = 0; at < m_chips.size(); ++at) {
        const auto subject = static_cast<ReadingsModel::Subject>(at);
        Button* chip = m_chips[at];
        chip->showArrow();
        chip->setCheckable(true);
        connect(chip, &Button::clicked, this, [this, &drawer, subject] { drawer.toggle(m_document, subject); });
        connect(&drawer.model(), &ReadingsModel::changed, this, [this, &model = drawer.model(), chip, subject] {
            chip->setChecked(m_document && model.document() == m_document && model.subject() == subject);
        });
    }
}

void ReadingChips::present(Document* document, ToolRow& row) {
    m_document = document;
    const Inspection* inspection = document != nullptr ? document->inspection() : nullptr;
    const bool complete = inspection != nullptr && document->content().complete;
    row.setAvailable(layoutChip(), inspection != nullptr && !layoutTitle(*inspection, m_room).isEmpty());
    row.setAvailable(orderChip(), complete && inspection->meaning.hasColours);
    row.setAvailable(recipeChip(), complete && hasRecipe(*inspection));
    if (inspection == nullptr)
        return;
    layoutChip()->setText(layoutTitle(*inspection, m_room));
    layoutChip()->setTone(
        chipTone(*inspection, {}, {Check::Layout, Check::Sizes, Check::Axes, Check::Rank}, {Harm::Axes, Harm::Rows}));
    orderChip()->setText(qs(orderTitle(*inspection)));
    orderChip()->setTone(chipTone(*inspection, {FindingId::ModelOrder}, {Check::Order}, {}));
    recipeChip()->setText(qs(recipeTitle(*inspection)));
    recipeChip()->setTone(
        chipTone(*inspection, {FindingId::ModelScaling}, {Check::Recipe, Check::Range}, {Harm::Values}));
}

} // namespace ti::ui
