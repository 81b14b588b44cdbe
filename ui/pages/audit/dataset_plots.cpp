#include "ui/pages/audit/dataset_plots.hpp"

#include "core/report/audit/audit_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

QWidget* titledPlot(QWidget* title, QWidget* plot) {
    title->setContentsMargins(kMargin, kUnit, 0, 0);
    QVBoxLayout* parts = column({title, plot}, 0);
    parts->setStretch(1, 1);
    return widgetWith(parts);
}

} // namespace

DatasetPlots::DatasetPlots(const AuditModel& model) : m_model(model) {
    const auto withTitle = [](ScatterPlot* plot, const QString& axes) {
        plot->setToolTip(axes);
        return titledPlot(new Label(plot->accessibleName(), TextStyle::Heading, TextColour::Quiet, Label::Fit::Elide),
                          plot);
    };
    m_sizes->showUnitSquare(ScatterPlot::Origin::Bottom);
    m_centres->showUnitSquare(ScatterPlot::Origin::Top);
    m_boxes = widgetWith(row({withTitle(m_sizes, tr("Height against width, as shares of the image")),
                              withTitle(m_centres, tr("Where the boxes' centres lie in their image"))},
                             0));
    QHBoxLayout* parts = row({}, 0);
    parts->addWidget(titledPlot(named("classesTitle", m_classesTitle), m_classes), 1);
    parts->addWidget(m_boxes, 1);
    setLayout(parts);
    connect(&model, &AuditModel::shownChanged, this, [this] { refresh(); });
    connect(&Theme::instance(), &Theme::changed, this, [this] { refresh(); });
    hide();
}

void DatasetPlots::plotClasses(const Audit& audit) {
    constexpr std::size_t kMostClasses = 8;
    std::vector<ClassCount> classes;
    std::ranges::copy_if(audit.classes, std::back_inserter(classes),
                         [](const ClassCount& one) { return one.total() > 0; });
    std::ranges::stable_sort(classes, std::greater(), &ClassCount::total);
    const bool isCut = classes.size() > kMostClasses;
    if (isCut) // The two ends show how unbalanced they are.
        classes.erase(classes.begin() + kMostClasses / 2, classes.end() - kMostClasses / 2);
    std::vector<BarGroup> groups;
    for (const ClassCount& one : classes)
        groups.push_back({qs(one.name), one.bySplit});
    m_classes->setGroups(std::move(groups));
    QStringList splits;
    for (const Split& split : audit.dataset->splits)
        splits << qs(split.name);
    const QString counted = isCut ? tr("Most and fewest %1") : tr("%1 per class");
    m_classesTitle->setPlainText(counted.arg(qs(countedInClasses(audit))) +
                                 (splits.size() > 1 ? ", " + splits.join(" / ") : ""));
}

void DatasetPlots::plotBoxes(const Audit& audit) {
    ScatterSeries sizes{legible(accent())};
    ScatterSeries centres{legible(accent())};
    for (const auto& [x, y, width, height] : audit.boxSample) {
        centres.x << x;
        centres.y << y;
        sizes.x << width;
        sizes.y << height;
    }
    m_sizes->setSeries({sizes});
    m_centres->setSeries({centres});
    m_boxes->setVisible(!audit.boxSample.empty());
}

void DatasetPlots::refresh() {
    const Audit* audit = m_model.audit();
    setVisible(audit != nullptr && !audit->classes.empty());
    if (audit == nullptr)
        return;
    plotClasses(*audit);
    plotBoxes(*audit);
}

} // namespace ti::ui
