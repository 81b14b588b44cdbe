#include "core/base/text.hpp"
#include "core/report/check_text.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/inspection_text.hpp"
#include "ui/panels/shared.hpp"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QScrollArea>
#include <QTabWidget>
#include <QToolButton>

namespace ti::ui {
namespace {

QString blockHtml(const QString& title, const Inspection& side, const Inspection& other) {
    const QStringList lines = qs(blockText(side)).trimmed().split('\n');
    const QStringList others = qs(blockText(other)).trimmed().split('\n');
    QString html = "<p><b>" + title.toHtmlEscaped() + "</b></p><p style='white-space: pre-wrap'>";
    for (qsizetype at = 0; at < lines.size(); ++at)
        html += (lines[at] == others[at] ? QString("%1<br>")
                                         : QString("<span style='background: rgba(217, 145, 20, 0.35)'>%1</span><br>"))
                    .arg(lines[at].toHtmlEscaped());
    return html + qs(verdictText(side)).toHtmlEscaped() + "</p>";
}

QString metricsHtml(const Comparison& comparison) {
    QString html = "<table cellspacing=0 cellpadding=3><tr><td></td><td><b>before</b></td><td><b>after</b></td></tr>";
    for (const auto& [name, before, after] : metricRows(comparison))
        html += QString("<tr><td>%1</td><td>%2</td><td>%3</td></tr>").arg(qs(name), qs(before), qs(after));
    return html + "</table>";
}

class CompareExplanation : public QWidget {
public:
    explicit CompareExplanation(Context context)
        : m_workspace(context.workspace), m_action(new ActionBox(context)),
          m_undoAll(button(context.commands[Command::UndoAll], tr("Undo all"))),
          m_copyFix(button(context.commands[Command::CopyWholeFix], tr("Copy whole fix"))) {
        m_summary->heading()->setObjectName("summary");
        m_entries->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (QLabel* table : {m_blocks, m_metrics})
            table->setTextFormat(Qt::RichText);
        auto* tolerances = new QFormLayout;
        tolerances->addRow(tr("atol, rtol"), row({m_absolute, m_relative}));
        auto* causes = new QVBoxLayout;
        causes->addLayout(m_causes);
        causes->addLayout(row({m_undoAll, m_copyFix, nullptr}));
        causes->addWidget(m_wholeFix);
        addPage(tr("Causes"), causes);
        auto* metrics = new QVBoxLayout;
        metrics->addWidget(m_metrics);
        metrics->addLayout(tolerances);
        addPage(tr("Metrics"), metrics);
        for (const auto& [title, text] : {std::pair{tr("Reports"), m_blocks}, std::pair{tr("Pipeline"), m_pipeline}}) {
            auto* page = new QVBoxLayout;
            page->addWidget(text);
            addPage(title, page);
        }
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_entries);
        layout->addWidget(m_summary);
        layout->addWidget(m_tabs, 1);
        layout->addWidget(m_action);

        for (QLineEdit* field : {m_absolute, m_relative})
            connect(field, &QLineEdit::returnPressed, this, [this] { applyTolerance(); });
        connect(m_entries, &QComboBox::activated, this, [this](int index) {
            const std::string name = m_workspace.pairing()->entries()[index].name;
            m_workspace.pairing()->a().selectEntry(name);
            m_workspace.pairing()->b().selectEntry(name);
        });
        context.commands.on(Command::UndoAll, this, [this] {
            const bool all = std::ranges::all_of(m_switches, &QCheckBox::isChecked);
            for (QCheckBox* box : m_switches)
                box->setChecked(!all);
        });
        context.commands.on(Command::CopyWholeFix, this, [this] { copyWholeFix(); });
        context.commands.on(Command::UndoNext, this, [this] {
            if (const auto next = std::ranges::find(m_switches, false, &QCheckBox::isChecked); next != m_switches.end())
                (*next)->setChecked(true);
        });
        follow(m_workspace, this, false, [this] {
            if (const Pairing* pairing = m_workspace.pairing())
                connect(pairing, &Pairing::resultChanged, this, &CompareExplanation::refresh, Qt::UniqueConnection);
            refresh();
        });
    }

private:
    void copyWholeFix() {
        if (m_wholeFix->text().isEmpty()) {
            emit m_workspace.told(tr("No cause can be undone by code."));
            return;
        }
        QGuiApplication::clipboard()->setText(m_wholeFix->text());
        emit m_workspace.told(tr("The code is copied."));
    }

    void addPage(const QString& title, QVBoxLayout* page) {
        page->addStretch();
        m_tabs->addTab(scrolling(page), title);
    }

    void applyTolerance() {
        const double absolute = parseNumber(m_absolute->text().toStdString()).value_or(-1);
        const double relative = parseNumber(m_relative->text().toStdString()).value_or(-1);
        if (absolute >= 0 && relative >= 0)
            m_workspace.pairing()->setTolerance({absolute, relative});
        else
            emit m_workspace.rejected(tr("A tolerance is a number of 0 or more, such as 1e-5."));
        setFocus();
    }

    void addCause(const Cause& cause, const Pairing& pairing) {
        auto* card = new Card(Tone::Risk, qs(capitalized(cause.phrase)),
                              qs(cause.message + " Undoing up to here: " + leftText(cause) + "."));
        m_causes->addWidget(card);
        if (cause.id == CauseId::Layout) // Each side is always drawn in its own layout.
            return;
        auto* box = new QCheckBox(tr("Undo"));
        box->setObjectName(qs(nameOf(cause.id)));
        box->setChecked(pairing.undone().contains(cause.id));
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QCheckBox::toggled, this, [this, id = cause.id](bool on) {
            CauseSet undone = m_workspace.pairing()->undone();
            if (on)
                undone.insert(id);
            else
                undone.erase(id);
            m_workspace.pairing()->setUndone(undone);
        });
        card->side()->addWidget(box);
        m_switches.push_back(box);
    }

    void refresh() {
        const Pairing* pairing = m_workspace.page() == Workspace::Page::Compare ? m_workspace.pairing() : nullptr;
        const Comparison* result = pairing != nullptr ? pairing->result().get() : nullptr;
        m_switches.clear();
        clear(m_causes);
        m_action->show(result != nullptr ? &result->action : nullptr);
        m_tabs->setEnabled(result != nullptr);
        m_wholeFix->clear();
        m_entries->clear();
        m_entries->setVisible(result != nullptr && !pairing->entries().empty());
        if (result == nullptr) {
            m_summary->set(Tone::Neutral, pairing != nullptr && !pairing->problem().isEmpty() ? pairing->problem()
                                                                                              : tr("Comparing..."));
            return;
        }
        for (const auto& [name, verdict, problem] : pairing->entries()) {
            m_entries->addItem(qs(name + ": " + (problem.empty() ? std::string(nameOf(verdict)) : problem)));
            if (name == pairing->b().content().entry->name)
                m_entries->setCurrentIndex(m_entries->count() - 1);
        }
        m_summary->set(!result->differs()                      ? Tone::Good
                       : result->verdict == Verdict::Explained ? Tone::Risk
                                                               : Tone::Fault,
                       qs(summaryText(*result)));
        for (const Mismatch& mismatch : result->b->mismatches)
            m_causes->addWidget(
                new Card(Tone::Fault, tr("B is not what the model expects"), qs(mismatchText(mismatch))));
        for (const Cause& cause : result->causes)
            addCause(cause, *pairing);
        if (result->causes.empty())
            m_causes->addWidget(label(result->differs()
                                          ? tr("No cause was verified. The Difference view shows where they differ.")
                                          : tr("There is nothing to explain."),
                                      Type::Quiet));
        m_undoAll->setVisible(m_switches.size() > 1);
        m_wholeFix->setText(qs(fixText(*result, m_workspace.dialect())));
        // With one cause, the next action is the whole fix.
        for (QWidget* part : {m_copyFix, static_cast<QWidget*>(m_wholeFix)})
            part->setVisible(result->fix && result->causes.size() > 1);
        m_metrics->setText(result->after ? metricsHtml(*result) : tr("The shapes differ, and no cause lines them up."));
        m_blocks->setText(blockHtml("A: " + pairing->a().origin().name, *result->a, *result->b) +
                          blockHtml("B: " + pairing->b().origin().name, *result->b, *result->a));
        m_pipeline->setText(qs(pipelineText(*result, m_workspace.dialect())));
        m_tabs->setTabVisible(m_tabs->count() - 1, result->pipeline.has_value());
        m_absolute->setText(QString::number(pairing->tolerance().absolute));
        m_relative->setText(QString::number(pairing->tolerance().relative));
    }

    Workspace& m_workspace;
    ActionBox* m_action;
    QWidget* m_undoAll;
    QWidget* m_copyFix;
    QComboBox* m_entries = choice({}, tr("The entries of both files, by name"), "entries");
    Card* m_summary = new Card(Tone::Neutral, {}, {});
    QTabWidget* m_tabs = new QTabWidget;
    QVBoxLayout* m_causes = new QVBoxLayout;
    std::vector<QCheckBox*> m_switches;
    QLabel* m_metrics = label();
    QLabel* m_blocks = label({}, Type::Code, "blocks");
    QLabel* m_wholeFix = label({}, Type::Code, "wholeFix");
    QLabel* m_pipeline = label({}, Type::Code, "pipeline");
    QLineEdit* m_absolute = new QLineEdit;
    QLineEdit* m_relative = new QLineEdit;
};

} // namespace

QWidget* makeCompareExplanation(Context context) {
    return new CompareExplanation(context);
}

} // namespace ti::ui
