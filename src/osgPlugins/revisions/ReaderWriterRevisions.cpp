// The lists with which a paged database tells a FileCache what has changed. Each is text with one name a line.

#include "osg/util/Text.h"

#include <osgDB/DatabaseRevisions>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace osgPlugins
{
namespace
{
std::vector<std::string> readNames(std::istream& in)
{
    std::vector<std::string> names;
    for (std::string line; std::getline(in, line);)
    {
        if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        if (const std::string_view name = osg::text::trimmed(line); !name.empty()) names.emplace_back(name);
    }
    return names;
}

osgDB::DatabaseRevision& revisionNamed(const std::string& name, osgDB::DatabaseRevisions& revisions)
{
    auto& known = revisions.getDatabaseRevisionList();
    const auto found = std::ranges::find_if(known, [&](const auto& revision) { return revision->getName() == name; });
    if (found != known.end()) return **found;
    osgDB::DatabaseRevision& made = *known.emplace_back(new osgDB::DatabaseRevision);
    made.setName(name);
    made.setDatabasePath(revisions.getDatabasePath());
    return made;
}

/// An index names lists such as earth.ive.3.modified. They are left empty, for the FileCache to read.
osgDB::ReaderWriter::ReadResult makeIndex(const std::string& fileName, const std::vector<std::string>& listNames)
{
    const osg::ref_ptr<osgDB::DatabaseRevisions> revisions = new osgDB::DatabaseRevisions;
    revisions->setName(fileName);
    revisions->setDatabasePath(osgDB::getFilePath(fileName));
    for (const std::string& listName : listNames)
    {
        const osg::ref_ptr<osgDB::FileList> list = new osgDB::FileList;
        list->setName(listName);
        osgDB::DatabaseRevision& revision = revisionNamed(osgDB::getNameLessExtension(listName), *revisions);
        const std::string kind = osgDB::getLowerCaseFileExtension(listName);
        if (kind == "added")
            revision.setFilesAdded(list.get());
        else if (kind == "removed")
            revision.setFilesRemoved(list.get());
        else if (kind == "modified")
            revision.setFilesModified(list.get());
        else
            return '"' + listName + "\" does not end in .added, .removed or .modified";
    }
    return revisions;
}

class ReaderWriterRevisions : public osgDB::ReaderWriter
{
public:
    ReaderWriterRevisions()
    {
        supportsExtension("revisions", "The index of a paged database's revisions");
        supportsExtension("added", "The files that a revision added");
        supportsExtension("removed", "The files that a revision removed");
        supportsExtension("modified", "The files that a revision changed");
    }

    const char* className() const override { return "Revisions of paged databases"; }

    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        std::ifstream in(path);
        return in ? read(in, path) : ReadResult(std::string(std::strerror(errno)));
    }

    /// A plugin that fetches from a server gives the name in the options.
    ReadResult readObject(std::istream& in, const Options* options) const override
    {
        const std::string name = options ? options->getPluginStringData("filename") : "";
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        return read(in, name);
    }

    WriteResult writeObject(const osg::Object& object, const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return WriteResult::FILE_NOT_HANDLED;
        std::ofstream out(name);
        return writeObject(object, out, options);
    }

    WriteResult writeObject(const osg::Object& object, std::ostream& out, const Options*) const override
    {
        if (const auto* list = dynamic_cast<const osgDB::FileList*>(&object))
            for (const std::string& name : list->getFileNames()) out << name << '\n';
        else if (const auto* revisions = dynamic_cast<const osgDB::DatabaseRevisions*>(&object))
            writeIndex(*revisions, out);
        else
            return WriteResult::FILE_NOT_HANDLED;
        return out.flush() ? WriteResult(WriteResult::FILE_SAVED) : WriteResult(std::string(std::strerror(errno)));
    }

private:
    static ReadResult read(std::istream& in, const std::string& name)
    {
        const std::vector<std::string> names = readNames(in);
        if (osgDB::getLowerCaseFileExtension(name) == "revisions") return makeIndex(name, names);
        const osg::ref_ptr<osgDB::FileList> list = new osgDB::FileList;
        list->setName(name);
        list->getFileNames().insert(names.begin(), names.end());
        return list;
    }

    static void writeIndex(const osgDB::DatabaseRevisions& revisions, std::ostream& out)
    {
        for (const auto& revision : revisions.getDatabaseRevisionList())
            for (const auto* list :
                 {revision->getFilesAdded(), revision->getFilesRemoved(), revision->getFilesModified()})
                if (list && !list->getName().empty()) out << list->getName() << '\n';
    }
};
} // namespace

REGISTER_OSGPLUGIN(revisions, ReaderWriterRevisions)
} // namespace osgPlugins
