#include "ui/pages/audit/audit_model.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/report/check_text.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/state/dropped.hpp"
#include "ui/state/opening.hpp"

namespace ti::ui {
namespace {

/// Returns a null image for an unreadable file, whose group in the audit gives the reason.
QImage thumbnailOfFile(const QString& path, QSize box) {
    try {
        const Inspector inspector;
        const InspectedSample quick = Inspector::inspectQuickly(inspector.load(inspector.open(pathOfQs(path))));
        return Inspector::read(quick.sources(), [&] {
            return thumbnailOf({renditionOf(*quick.inspection, 0, {PreviewMode::AsModelSees})}, box);
        });
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

AuditModel::AuditModel(Workspace& workspace) : m_workspace(workspace) {
    const auto runIfInFront = [this] {
        if (m_outdated && m_workspace.navigation.page() == PageId::Audit)
            run();
    };
    connect(&workspace.navigation, &Navigation::auditRequested, this, &AuditModel::run);
    connect(&workspace.navigation, &Navigation::changed, this, runIfInFront);
    const auto outdate = [this, runIfInFront] {
        m_outdated = true;
        runIfInFront();
    };
    connect(&workspace.contract, &ContractInUse::changed, this, outdate);
    connect(&workspace.model, &ModelInUse::changed, this, outdate);
    if (!workspace.navigation.auditedFolder().isEmpty())
        run();
}

void AuditModel::run() {
    m_outdated = false;
    m_problem.clear();
    take({});
    m_audit.reset();
    const Path folder = pathOfQs(m_workspace.navigation.auditedFolder());
    std::shared_ptr<const Contract> contract = m_workspace.contract.get();
    if (!contract && m_workspace.model.get())
        contract = std::make_shared<const Contract>(contractOf(*m_workspace.model.get()));
    const auto work = [folder, contract](const Control& control) {
        FileList files;
        files.add(folder, control);
        if (files.paths.empty())
            reject("{}: no tensors or images in it ({} skipped)", printable(textOf(folder)), files.skipped);
        return Inspector(control).auditByCause(files, contract.get());
    };
    m_job.start(tr("Auditing %1").arg(shownNameOf(m_workspace.navigation.auditedFolder())), work,
                [this](const FolderAudit& audit) { take(audit); });
    emit filesChanged();
}

void AuditModel::take(const FolderAudit& audit) {
    const Path folder = pathOfQs(m_workspace.navigation.auditedFolder());
    std::vector<File> files;
    for (const AuditGroup& group : audit.groups)
        for (const AuditedFile& one : group.files)
            files.push_back({qsOfPath(pathOf(one.path)),
                             qs(printable(textOf(pathOf(one.path).lexically_relative(folder)))), toneOf(group.outcome),
                             qs(group.title), qs(capitalized(one.details))});
    const auto kept = std::ranges::find(files, m_selectedPath, &File::path);
    const Index number = kept != files.end() ? kept - files.begin() : 0;
    m_audit = audit;
    m_files = std::make_shared<const std::vector<File>>(std::move(files));
    m_selected = -1;
    m_document.reset();
    emit filesChanged();
    if (m_files->empty())
        emit selectionChanged();
    else
        select(number);
}

void AuditModel::fail(const QString& cause) {
    m_problem = cause.isEmpty() ? tr("The audit was cancelled.") : cause;
    emit filesChanged();
}

Tone AuditModel::tone() const {
    if (!m_problem.isEmpty())
        return Tone::Unchecked;
    return m_files->empty() ? Tone::Neutral : m_files->front().tone;
}

QString AuditModel::summary() const {
    if (!m_audit)
        return m_problem.isEmpty() ? tr("Checking the files...") : m_problem;
    const Index count = std::ssize(*m_files);
    const Index odd = count - std::ranges::count(*m_files, Tone::Good, &File::tone);
    if (odd == 0 && m_workspace.model.get() && !m_workspace.contract.get())
        return tr("The model's known requirements are met by %1").arg(qs(counted(count, "file")));
    if (odd == 0)
        return (m_workspace.contract.get() ? tr("The contract is met by %1") : tr("Nothing stands out among %1"))
            .arg(qs(counted(count, "file")));
    return (odd == 1 ? tr("%1 of %2 needs a look") : tr("%1 of %2 need a look"))
        .arg(odd)
        .arg(qs(counted(count, "file")));
}

QString AuditModel::details() const {
    if (!m_audit)
        return {};
    QStringList lines{qs(m_audit->usual)};
    if (m_audit->totals.unchecked > 0)
        lines << tr("In %1, a rule could not be checked.").arg(qs(counted(m_audit->totals.unchecked, "file")));
    if (m_audit->totals.skipped > 0)
        lines << tr("Skipped %1 with no tensor or image.").arg(qs(counted(m_audit->totals.skipped, "file")));
    return (lines.join(' ').trimmed() + "\n" + qs(statisticsText(m_audit->totals))).trimmed();
}

Tiles AuditModel::tiles() const {
    Tiles tiles{.count = std::ssize(*m_files), .slow = true};
    tiles.draw = [files = m_files](Index tile, QSize box) { return thumbnailOfFile((*files)[tile].path, box); };
    tiles.caption = [files = m_files](Index tile) {
        const File& one = (*files)[tile];
        return Tiles::Caption{.name = one.name, .tone = one.tone == Tone::Good ? Tone::Neutral : one.tone};
    };
    Index first = 0;
    for (const AuditGroup& group : m_audit ? m_audit->groups : std::vector<AuditGroup>()) {
        tiles.sections.push_back(
            {QString("%1 (%2)").arg(qs(group.title)).arg(group.files.size()), toneOf(group.outcome), first});
        first += std::ssize(group.files);
    }
    return tiles;
}

void AuditModel::select(Index number) {
    if (std::exchange(m_selected, number) == number)
        return;
    m_selectedPath = file(number).path;
    m_document = std::make_unique<Document>(
        originOf(m_selectedPath),
        Document::Request{.options = {.contract = m_workspace.contract.get(), .model = m_workspace.model.get()}},
        nullptr);
    connect(m_document.get(), &Document::contentChanged, this, &AuditModel::selectionChanged);
    connect(m_document.get(), &Document::viewChanged, this, &AuditModel::selectionChanged);
    connect(m_document.get(), &Document::failed, this, &AuditModel::selectionChanged);
    emit selectionChanged();
}

void AuditModel::open(Index number) const {
    openPaths(m_workspace, {file(number).path});
}

} // namespace ti::ui
