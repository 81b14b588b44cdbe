#include "ui/pages/tensor/value_table.hpp"

#include "core/base/number_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/theme/theme.hpp"
#include "ui/widgets/controls/input.hpp"

#include <QHeaderView>
#include <QStandardItemModel>

namespace ti::ui {
namespace {

class ValueCells : public QAbstractTableModel {
public:
    ValueCells(std::shared_ptr<const ViewSnapshot> snapshot, QObject* parent)
        : QAbstractTableModel(parent), m_snapshot(std::move(snapshot)), m_rows(m_snapshot->inspection().tensor.shape) {
        if (m_rows.size() < 2)
            return;
        m_columns = m_rows.back();
        m_rows.pop_back();
    }

    [[nodiscard]] const ViewSnapshot& snapshot() const { return *m_snapshot; }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(elementCount(m_rows));
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(m_columns); }

    [[nodiscard]] QModelIndex cellOf(const Shape& place) const {
        Index flat = 0;
        for (std::size_t axis = 0; axis < place.size(); ++axis)
            flat = flat * m_snapshot->inspection().tensor.shape[axis] + place[axis];
        return index(static_cast<int>(flat / m_columns), static_cast<int>(flat % m_columns));
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole)
            return {};
        if (orientation == Qt::Vertical)
            return " " + qs(indexText(unravel(section, m_rows))) + " ";
        return m_snapshot->inspection().tensor.rank() < 2 ? tr("value") : QString::number(section);
    }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
        const double value = m_snapshot->values[cell.row() * m_columns + cell.column()];
        switch (role) {
        case Qt::DisplayRole: return qs(numberText(value));
        case Qt::EditRole: return qs(numberText(value, 9));
        case Qt::TextAlignmentRole: return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        case Qt::ForegroundRole: return colourOf(std::isfinite(value) ? TextColour::Text : TextColour::Fault);
        case Qt::BackgroundRole: return shadeOf(value);
        default: return {};
        }
    }

private:
    /// Larger values get a stronger shade, which stays faint enough to keep the number readable.
    [[nodiscard]] QColor shadeOf(double value) const {
        constexpr double kStrongest = 0.3;
        const Moments& all = m_snapshot->inspection().statistics.all;
        const double share = (value - all.min) / (all.max - all.min);
        QColor shade = accent();
        shade.setAlphaF(share >= 0 && share <= 1 ? static_cast<float>(kStrongest * share) : 0);
        return shade;
    }

    std::shared_ptr<const ViewSnapshot> m_snapshot;
    Shape m_rows;
    Index m_columns = 1;
};

} // namespace

ValueTable::ValueTable() {
    setAccessibleName(tr("Values"));
    setFont(fontOf(TextStyle::Mono));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setContentsMargins(kUnit, 0, 0, 0);
    keepArrowKeys(this);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    viewport()->setBackgroundRole(QPalette::AlternateBase);
    verticalHeader()->setDefaultSectionSize(3 * kUnit);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
}

void ValueTable::presentSummary(const SummaryTable& summary) {
    auto* cells =
        new QStandardItemModel(static_cast<int>(summary.rows.size()), static_cast<int>(summary.columns.size()), this);
    for (int column = 0; column < cells->columnCount(); ++column)
        cells->setHeaderData(column, Qt::Horizontal, qs(summary.columns[column]));
    for (int row = 0; row < cells->rowCount(); ++row) {
        cells->setHeaderData(row, Qt::Vertical, " " + qs(summary.rowNames[row]) + " ");
        for (int column = 0; column < std::ssize(summary.rows[row]); ++column) {
            auto* cell = new QStandardItem(qs(summary.rows[row][column]));
            cell->setEditable(false);
            cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            cells->setItem(row, column, cell);
        }
    }
    const std::unique_ptr<QAbstractItemModel> earlier(model());
    setModel(cells);
    resizeColumnsToContents();
    for (int column = 0; column < cells->columnCount(); ++column)
        setColumnWidth(column, columnWidth(column) + 2 * kMargin);
}

void ValueTable::present(const std::shared_ptr<const ViewSnapshot>& snapshot) {
    if (snapshot->summary)
        return presentSummary(*snapshot->summary);
    auto* cells = dynamic_cast<ValueCells*>(model());
    if (cells == nullptr || cells->snapshot().content.inspection != snapshot->content.inspection) {
        const std::unique_ptr<QAbstractItemModel> earlier(model());
        cells = new ValueCells(snapshot, this);
        setModel(cells);
        std::size_t longest = 4;
        for (const double value : snapshot->values)
            longest = std::max(longest, numberText(value).size());
        horizontalHeader()->setDefaultSectionSize(static_cast<int>(longest + 3) * fontMetrics().horizontalAdvance('0'));
    }
    if (const std::optional<Rect>& place = snapshot->view.highlight) {
        const Inspection& inspection = snapshot->inspection();
        const Position at{snapshot->view.item, snapshot->view.preview.channel.value_or(0), place->top, place->left};
        setCurrentIndex(cells->cellOf(indexOf(at, inspection.tensor.shape, inspection.axes())));
    }
}

QString ValueTable::selectedText() const {
    QModelIndexList cells = selectedIndexes();
    std::sort(cells.begin(), cells.end());
    QString text;
    for (qsizetype at = 0; at < cells.size(); ++at) {
        if (at > 0)
            text += cells[at].row() == cells[at - 1].row() ? '\t' : '\n';
        text += cells[at].data(Qt::EditRole).toString();
    }
    return text;
}

} // namespace ti::ui
