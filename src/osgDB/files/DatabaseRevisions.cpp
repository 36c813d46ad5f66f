#include <osgDB/DatabaseRevisions>

#include <algorithm>

namespace osgDB
{

FileList::FileList() = default;
FileList::FileList(const FileList& other, const osg::CopyOp& copyop) : Object(other, copyop), _files(other._files) {}
FileList::~FileList() = default;

void FileList::append(FileList* other)
{
    if (other && other != this) _files.insert(other->_files.begin(), other->_files.end());
}

namespace
{

/// The name within the database, or nothing for a file outside it.
std::string nameInDatabase(const std::string& database, const std::string& fileName)
{
    const std::string prefix = database.empty() || database.ends_with('/') ? database : database + '/';
    return fileName.starts_with(prefix) ? fileName.substr(prefix.size()) : "";
}

} // namespace

DatabaseRevision::DatabaseRevision() = default;
DatabaseRevision::~DatabaseRevision() = default;

DatabaseRevision::DatabaseRevision(const DatabaseRevision& other, const osg::CopyOp& copyop)
    : Object(other, copyop), _databasePath(other._databasePath), _filesAdded(other._filesAdded),
      _filesRemoved(other._filesRemoved), _filesModified(other._filesModified)
{}

bool DatabaseRevision::isFileBlackListed(const std::string& fileName) const
{
    const std::string name = nameInDatabase(_databasePath, fileName);
    const auto lists = [&](const FileList* list) { return list && list->containsFile(name); };
    return lists(getFilesRemoved()) || lists(getFilesModified());
}

bool DatabaseRevision::removeFile(const std::string& fileName)
{
    bool removed = false;
    for (FileList* list : {getFilesAdded(), getFilesRemoved(), getFilesModified()})
        removed |= list && (list->removeFile(nameInDatabase(_databasePath, fileName)) || list->removeFile(fileName));
    return removed;
}

DatabaseRevisions::DatabaseRevisions() = default;
DatabaseRevisions::~DatabaseRevisions() = default;

DatabaseRevisions::DatabaseRevisions(const DatabaseRevisions& other, const osg::CopyOp& copyop)
    : Object(other, copyop), _databasePath(other._databasePath), _revisionList(other._revisionList)
{}

void DatabaseRevisions::addRevision(DatabaseRevision* revision)
{
    if (!revision) return;
    const auto namesake =
        std::ranges::find_if(_revisionList, [&](const auto& known) { return known->getName() == revision->getName(); });
    if (namesake == _revisionList.end())
        _revisionList.emplace_back(revision);
    else
        *namesake = revision;
}

void DatabaseRevisions::removeRevision(DatabaseRevision* revision) { std::erase(_revisionList, revision); }

DatabaseRevision* DatabaseRevisions::getDatabaseRevision(unsigned int i)
{
    return i < _revisionList.size() ? _revisionList[i].get() : nullptr;
}

bool DatabaseRevisions::isFileBlackListed(const std::string& fileName) const
{
    return std::ranges::any_of(_revisionList,
                               [&](const auto& revision) { return revision->isFileBlackListed(fileName); });
}

bool DatabaseRevisions::removeFile(const std::string& fileName)
{
    bool removed = false;
    for (const auto& revision : _revisionList) removed |= revision->removeFile(fileName);
    return removed;
}

} // namespace osgDB
