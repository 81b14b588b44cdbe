#include "ui/pages/audit/audit_model.hpp"

#include "core/base/english.hpp"
#include "core/base/printable.hpp"
#include "core/dataset/layouts/dataset_files.hpp"
#include "core/render/dataset_images.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/state/opening.hpp"

#include <QPainter>

namespace ti::ui {
namespace {

constexpr Index kNoItem = AuditCase::kNone;

/// Says so if there is no image to show.
QImage thumbnailOfItem(const Dataset& dataset, Index item, Index object, QSize box) {
    if (const std::optional<Layers> layers = item == kNoItem ? std::nullopt : labelledImageOf(dataset, item, object))
        return thumbnailOf(*layers, box);
    QImage notice(box, QImage::Format_ARGB32_Premultiplied);
    notice.fill(Qt::transparent);
    QPainter painter(&notice);
    QFont font;
    font.setPixelSize(std::clamp(box.width() / 10, 1, 28));
    painter.setFont(font);
    painter.setPen(Qt::gray);
    painter.drawText(notice.rect(), Qt::AlignCenter,
                     item == kNoItem ? QObject::tr("No image") : QObject::tr("Cannot be shown"));
    return notice;
}

QImage thumbnailOfPair(const Dataset& dataset, const AuditCase& found, QSize box) {
    QImage both(box, QImage::Format_ARGB32_Premultiplied);
    both.fill(Qt::transparent);
    QPainter painter(&both);
    const int gap = std::max(box.width() / 100, 1);
    const QSize half((box.width() - gap) / 2, box.height());
    for (const Index item : {found.original, found.item}) {
        const QImage one = thumbnailOfItem(dataset, item, kNoItem, half);
        const QSize size = one.size().scaled(half, Qt::KeepAspectRatio);
        // The two meet in the middle, so that they read as a pair.
        const int left = item == found.original ? half.width() - size.width() : half.width() + gap;
        painter.drawImage(QRect({left, (box.height() - size.height()) / 2}, size), one);
    }
    return both;
}

QString shortNameOf(const Dataset& dataset, Index item, bool withSplit) {
    const DatasetItem& own = dataset.items[item];
    const std::string name = printable(withSplit ? stemOf(own.image) : fileNameOf(own.image));
    return qs(withSplit ? dataset.splits[own.split].name + "/" + name : name);
}

bool belongsTo(const AuditTopic& topic, const Audit& audit, Index item) {
    const DatasetItem& own = audit.dataset->items[item];
    if (topic.type == AuditTopic::Type::Split)
        return own.split == topic.number;
    if (topic.type == AuditTopic::Type::NoObjects)
        return own.objects.empty();
    return std::ranges::count(audit.classesOf(item), topic.number) > 0;
}

} // namespace

AuditModel::Shown AuditModel::Shown::of(std::shared_ptr<const Audit> audit, const AuditTopic& topic,
                                        std::optional<Index> split) {
    const std::vector<DatasetItem>& items = audit->dataset->items;
    Shown shown{.finding = audit->findingLabelled(topic.finding),
                .withoutObjects =
                    std::ranges::count_if(items, [](const DatasetItem& item) { return item.objects.empty(); })};
    const auto isFilteredOut = [&](Index item) {
        return split && topic.type != AuditTopic::Type::Split && item != kNoItem && items[item].split != *split;
    };
    if (shown.finding != nullptr) {
        const std::vector<AuditCase>& cases = audit->groupOf(*shown.finding).cases;
        shown.members = countingUp(std::ssize(cases));
        std::erase_if(shown.members, [&](Index at) { return isFilteredOut(cases[at].item); });
    } else {
        shown.members = countingUp(std::ssize(items));
        std::erase_if(shown.members,
                      [&](Index item) { return isFilteredOut(item) || !belongsTo(topic, *audit, item); });
    }
    shown.audit = std::move(audit);
    return shown;
}

AuditCase AuditModel::Shown::caseAt(Index tile) const {
    return finding != nullptr ? audit->groupOf(*finding).cases[members[tile]] : AuditCase{members[tile]};
}

AuditModel::AuditModel(Workspace& workspace)
    : m_workspace(workspace),
      m_listingJob(Job::Pool::Drawing, std::bind_front(&Notifications::reportFailure, &workspace.notifications)),
      m_previewJob(Job::Pool::Drawing, std::bind_front(&Notifications::reportFailure, &workspace.notifications)) {
    connect(&workspace.audit, &OpenAudit::changed, this, &AuditModel::takeResult);
    takeResult();
}

void AuditModel::takeResult() {
    const std::shared_ptr<const Audit>& result = m_workspace.audit.result();
    if (!result) {
        m_listingJob.stop();
        m_isChosen = false;
        m_split.reset();
        m_shown.reset();
        emit shownChanged();
        return show(-1);
    }
    if (!m_isChosen) {
        m_topic = {.number = result->dataset->items[0].split};
        if (const Finding* worst = result->leading())
            m_topic = {AuditTopic::Type::Finding, result->groupOf(*worst).label};
    }
    refresh();
}

void AuditModel::refresh() {
    m_workspace.audit.shownFinding = m_topic.finding;
    const auto list = [result = m_workspace.audit.result(), topic = m_topic, split = m_split](const Control&) {
        return std::make_shared<const Shown>(Shown::of(result, topic, split));
    };
    m_listingJob.start({}, list, [this](const std::shared_ptr<const Shown>& shown) {
        m_shown = shown;
        emit shownChanged();
        show(count() == 0 ? -1 : std::clamp<Index>(m_isChosen ? m_selected : 0, 0, count() - 1));
    });
}

void AuditModel::choose(const AuditTopic& topic) {
    m_topic = topic;
    m_isChosen = true;
    m_selected = std::min<Index>(m_selected, 0);
    refresh();
}

void AuditModel::chooseNextFinding() {
    if (audit() == nullptr || audit()->findings.empty())
        return;
    const std::vector<Finding>& findings = audit()->findings;
    const Finding* current = audit()->findingLabelled(m_topic.finding);
    const Index next = current == nullptr ? 0 : (current - findings.data() + 1) % std::ssize(findings);
    choose({AuditTopic::Type::Finding, audit()->groupOf(findings[next]).label});
}

void AuditModel::filterBySplit(std::optional<Index> split) {
    m_split = split;
    choose(split && m_topic.type == AuditTopic::Type::Split ? AuditTopic{.number = *split} : m_topic);
}

Tiles AuditModel::tiles() const {
    if (count() == 0)
        return {};
    const bool hasPairs = caseAt(0).original != kNoItem;
    Tiles tiles{.count = count(), .aspect = hasPairs ? 2.5 : 1.25, .slow = true, .hasSecondLine = finding() != nullptr};
    tiles.smallest = hasPairs ? 26 : 15;
    tiles.draw = [shown = m_shown](Index tile, QSize box) {
        const AuditCase found = shown->caseAt(tile);
        const Dataset& dataset = *shown->audit->dataset;
        return found.original == kNoItem ? thumbnailOfItem(dataset, found.item, found.object, box)
                                         : thumbnailOfPair(dataset, found, box);
    };
    tiles.caption = [shown = m_shown](Index tile) {
        const AuditCase found = shown->caseAt(tile);
        const Dataset& dataset = *shown->audit->dataset;
        Tiles::Caption caption{.isWords = true, .secondLine = qs(found.detail)};
        if (found.item == kNoItem)
            caption.name = qs(printable(fileNameOf(found.file)));
        else if (found.original == kNoItem)
            caption.name = shortNameOf(dataset, found.item, false);
        else
            caption.name =
                tr("%1 and %2").arg(shortNameOf(dataset, found.original, true), shortNameOf(dataset, found.item, true));
        if (const std::optional<std::int32_t> id =
                found.item == kNoItem ? std::nullopt : dataset.items[found.item].classId)
            caption.text = found.original == kNoItem ? qs(dataset.titleOf(*id)) : "";
        return caption;
    };
    return tiles;
}

void AuditModel::select(Index tile) {
    m_isChosen = true;
    show(tile);
}

void AuditModel::show(Index tile) {
    m_selected = tile;
    emit selectionChanged();
    const AuditCase found = tile < 0 ? AuditCase{} : caseAt(tile);
    const auto draw = [shown = m_shown, item = found.item, object = found.object](const Control& control) {
        const std::optional<Layers> layers =
            item == kNoItem ? std::nullopt : labelledImageOf(*shown->audit->dataset, item, object, control);
        return layers ? sceneOf(sheetOf({*layers}), {}) : Scene{};
    };
    m_previewJob.start({}, draw, [this](const Scene& scene) {
        m_preview = scene;
        emit previewChanged();
    });
}

void AuditModel::open(Index tile) const {
    const AuditCase found = caseAt(tile);
    const Dataset& dataset = *audit()->dataset;
    QStringList paths;
    for (const Index item : {found.original, found.item})
        if (item != kNoItem)
            paths << qsOfPath(dataset.pathTo(dataset.items[item].image));
    if (!paths.isEmpty())
        openPaths(m_workspace, paths);
}

void AuditModel::copyFiles() const {
    if (!m_shown)
        return;
    const auto list = [shown = m_shown](const Control&) {
        CaseGroup group{.suggestsRemoval =
                            shown->finding != nullptr && shown->audit->groupOf(*shown->finding).suggestsRemoval};
        for (Index tile = 0; tile < std::ssize(shown->members); ++tile)
            group.cases.push_back(shown->caseAt(tile));
        QStringList paths; // They are escaped, so that a line break in a name cannot make two of one.
        for (const std::string& file :
             group.suggestsRemoval ? shown->audit->filesToRemove(group) : shown->audit->filesOf(group))
            paths << qs(printable(textOf(shown->audit->dataset->pathTo(file).lexically_normal())));
        return std::pair(paths.join('\n'),
                         qs(counted(paths.size(), "path") + (group.suggestsRemoval ? " to remove" : "")));
    };
    m_workspace.tasks.run({}, list, [&workspace = m_workspace](const std::pair<QString, QString>& copied) {
        workspace.notifications.copy(copied.first, copied.second);
    });
}

} // namespace ti::ui
