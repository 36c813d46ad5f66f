// How a FileCache learns which of its copies are out of date.

#include <osgDB/FileCache>

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>

#include <algorithm>
#include <mutex>

namespace osgDB
{
namespace
{

template<class T> osg::ref_ptr<T> objectAs(ReaderWriter::ReadResult result)
{
    return dynamic_cast<T*>(result.getObject());
}

} // namespace

bool FileCache::loadDatabaseRevisionsForFile(const std::string& name)
{
    const std::string index = getLowerCaseFileExtension(name) == "revisions" ? name : name + ".revisions";
    auto revisions = objectAs<DatabaseRevisions>(Registry::instance()->readObject(index, nullptr));
    if (revisions)
        writeObject(*revisions, index, nullptr);
    else
        revisions = objectAs<DatabaseRevisions>(readObject(index, nullptr));
    if (!revisions) return false;

    revisions->setName(index);
    revisions->setDatabasePath(getFilePath(index));
    for (const osg::ref_ptr<DatabaseRevision>& revision : revisions->getDatabaseRevisionList())
    {
        revision->setDatabasePath(getFilePath(index));
        loadLists(*revision);
    }

    const std::lock_guard lock(_revisionsMutex);
    std::erase_if(_databaseRevisionsList, [&](const auto& known) { return known->getName() == index; });
    _databaseRevisionsList.push_back(revisions);
    return true;
}

/// The index gives each list only its name.
void FileCache::loadLists(DatabaseRevision& revision) const
{
    for (FileList* list : {revision.getFilesAdded(), revision.getFilesRemoved(), revision.getFilesModified()})
    {
        if (!list) continue;
        const osg::ref_ptr<FileList> names = readFileList(revision.getDatabasePath() + '/' + list->getName());
        list->append(names.get());
    }
}

FileList* FileCache::readFileList(const std::string& name) const
{
    osg::ref_ptr<FileList> list = objectAs<FileList>(readObject(name, nullptr));
    if (list) return list.release();
    list = dynamic_cast<FileList*>(readRefObjectFile(name, nullptr).get());
    if (list) writeObject(*list, name, nullptr);
    return list.release();
}

bool FileCache::isCachedFileBlackListed(const std::string& name) const
{
    const std::lock_guard lock(_revisionsMutex);
    return std::ranges::any_of(_databaseRevisionsList,
                               [&](const auto& database) { return database->isFileBlackListed(name); });
}

bool FileCache::removeFileFromBlackListed(const std::string& name) const
{
    const std::lock_guard lock(_revisionsMutex);
    bool removed = false;
    for (const osg::ref_ptr<DatabaseRevisions>& database : _databaseRevisionsList)
        for (const osg::ref_ptr<DatabaseRevision>& revision : database->getDatabaseRevisionList())
        {
            const bool wasStale = revision->isFileBlackListed(name);
            removed |= revision->removeFile(name);
            // The next run must not fetch the file once more.
            for (const FileList* list : {revision->getFilesRemoved(), revision->getFilesModified()})
                if (wasStale && list && !list->getName().empty())
                    writeObject(*list, revision->getDatabasePath() + '/' + list->getName(), nullptr);
        }
    return removed;
}

} // namespace osgDB
