#include "ui/panels/shared.hpp"

#include <QDir>
#include <QHeaderView>
#include <QTableView>
#include <QToolButton>

namespace ti::ui {
namespace {

class AuditModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(const AuditReport& report) {
        m_report = report;
        sort(0, Qt::AscendingOrder);
    }

    [[nodiscard]] const AuditRow& at(int number) const { return m_report.rows[number]; }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_report.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 3; }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        return role == Qt::DisplayRole ? QVariant(QStringList{tr("Status"), tr("File"), tr("Details")}.value(section))
                                       : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const AuditRow& line = at(index.row());
        if (role == Qt::DecorationRole && index.column() == 0)
            return colourOf(line.status == CheckResult::Status::Pass ? Tone::Good : Tone::Fault);
        const QString text = index.column() == 0   ? qs(nameOf(line.status))
                             : index.column() == 1 ? QDir(m_report.folder).relativeFilePath(line.file)
                                                   : line.details;
        return role == Qt::DisplayRole   ? QVariant(text)
               : role == Qt::ToolTipRole ? QVariant("<p>" + text.toHtmlEscaped() + "</p>")
                                         : QVariant();
    }

    void sort(int column, Qt::SortOrder order) override {
        const auto less = [column](const AuditRow& one, const AuditRow& other) {
            return column == 0   ? one.status < other.status
                   : column == 1 ? one.file < other.file
                                 : one.details < other.details;
        };
        beginResetModel();
        std::stable_sort(m_report.rows.begin(), m_report.rows.end(), [&](const AuditRow& one, const AuditRow& other) {
            return order == Qt::AscendingOrder ? less(one, other) : less(other, one);
        });
        endResetModel();
    }

private:
    AuditReport m_report;
};

class AuditPanel : public QWidget {
public:
    explicit AuditPanel(Context context) : m_workspace(context.workspace) {
        m_table->setObjectName("audit");
        m_table->setModel(m_model);
        m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
        m_table->setShowGrid(false);
        m_table->setWordWrap(false);
        m_table->verticalHeader()->hide();
        m_table->horizontalHeader()->setStretchLastSection(true);
        m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
        m_table->setColumnWidth(1, 280);
        m_table->setSortingEnabled(true);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_summary);
        layout->addWidget(m_table, 1);
        layout->addLayout(row({tag(tr("Click a row to open its file. Esc there brings you back.")), nullptr,
                               button(context.commands[Command::OpenContract], tr("Open...")),
                               button(context.commands[Command::Preset], tr("Preset...")),
                               button(context.commands[Command::EditContract])}));
        for (const auto signal : {&QTableView::clicked, &QTableView::activated})
            connect(m_table, signal, this,
                    [this](const QModelIndex& index) { m_workspace.open({m_model->at(index.row()).file}); });
        connect(&m_workspace, &Workspace::auditChanged, this, [this] { refresh(); });
        refresh();
    }

private:
    void refresh() {
        const AuditReport& report = m_workspace.auditReport();
        m_model->reset(report);
        m_table->sortByColumn(0, Qt::AscendingOrder);
        const Tone tone = report.rows.empty()                                  ? Tone::Neutral
                          : m_model->at(0).status == CheckResult::Status::Pass ? Tone::Good
                                                                               : Tone::Fault;
        const QString against = m_workspace.contract()
                                    ? tr("against %1").arg(QFileInfo(m_workspace.contractName()).fileName())
                                    : tr("for damage, NaN and Inf only (no contract is in use)");
        m_summary->set(tone, tr("Audit of %1 %2").arg(report.folder, against), report.summary);
    }

    Workspace& m_workspace;
    Card* m_summary = new Card(Tone::Neutral, {}, {});
    AuditModel* m_model = new AuditModel(this);
    QTableView* m_table = new QTableView;
};

} // namespace

QWidget* makeAuditPanel(Context context) {
    return new AuditPanel(context);
}

} // namespace ti::ui
