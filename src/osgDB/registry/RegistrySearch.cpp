// Where the Registry looks for data files and for libraries.

#include <osgDB/Registry>

#include "osgDB/files/LibraryOrigin.h"

#include <osg/os_utils>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

namespace osgDB
{

namespace
{

const osg::ApplicationUsageProxy dataPathUsage(osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE,
                                               "OSG_FILE_PATH <path>[:path]..",
                                               "Folders to search for models and images");
const osg::ApplicationUsageProxy libraryPathUsage(osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE,
                                                  "OSG_LIBRARY_PATH <path>[:path]..",
                                                  "Folders to search first for plugins");

FindFileCallback* chooseFindCallback(const Options* options, FindFileCallback* general)
{
    return options && options->getFindFileCallback() ? options->getFindFileCallback() : general;
}

} // namespace

void Registry::initFilePathLists()
{
    initDataFilePathList();
    initLibraryFilePathList();
}

void Registry::initDataFilePathList()
{
    std::string folders;
    if (!osg::getEnvVar("OSG_FILE_PATH", folders)) folders = osg::getEnvVar("OSGFILEPATH");
    setDataFilePathList(folders);
    appendPlatformSpecificResourceFilePaths(_dataFilePath);
}

void Registry::initLibraryFilePathList()
{
    std::string folders;
    if (!osg::getEnvVar("OSG_LIBRARY_PATH", folders)) folders = osg::getEnvVar("OSG_LD_LIBRARY_PATH");
    setLibraryFilePathList(folders);
    appendPlatformSpecificLibraryFilePaths(_libraryFilePath);
}

void Registry::setDataFilePathList(const std::string& folders)
{
    _dataFilePath.clear();
    convertStringPathIntoFilePathList(folders, _dataFilePath);
}

void Registry::setLibraryFilePathList(const std::string& folders)
{
    _libraryFilePath.clear();
    convertStringPathIntoFilePathList(folders, _libraryFilePath);
}

std::string Registry::findDataFile(const std::string& fileName, const Options* options, CaseSensitivity caseSensitivity)
{
    FindFileCallback* callback = chooseFindCallback(options, getFindFileCallback());
    return callback ? callback->findDataFile(fileName, options, caseSensitivity)
                    : findDataFileImplementation(fileName, options, caseSensitivity);
}

std::string Registry::findLibraryFile(const std::string& fileName, const Options* options,
                                      CaseSensitivity caseSensitivity)
{
    if (FindFileCallback* callback = chooseFindCallback(options, getFindFileCallback()))
        return callback->findLibraryFile(fileName, options, caseSensitivity);
    return findLibraryFileImplementation(fileName, options, caseSensitivity);
}

std::string Registry::findDataFileImplementation(const std::string& fileName, const Options* options,
                                                 CaseSensitivity caseSensitivity)
{
    if (containsServerAddress(fileName)) return "";
    if (isAbsolutePath(fileName) && fileExists(fileName)) return fileName;

    // Files often name their parts by paths of the machine that they were made on, hence the simple name.
    for (const std::string& name : {fileName, getSimpleFileName(fileName)})
    {
        std::string found = options ? findFileInPath(name, options->getDatabasePathList(), caseSensitivity) : "";
        if (found.empty()) found = findFileInPath(name, _dataFilePath, caseSensitivity);
        if (found.empty()) found = findFileInDirectory(name, "", caseSensitivity);
        if (!found.empty()) return found;
    }
    return "";
}

std::string Registry::findLibraryFileImplementation(const std::string& fileName, const Options*,
                                                    CaseSensitivity caseSensitivity)
{
    const auto usable = [](const std::string& path) {
        return fileType(path) == REGULAR_FILE && !files::isForeignLibrary(path);
    };
    if (isAbsolutePath(fileName) && usable(fileName)) return fileName;

    // Our own folder comes last in any case, so that an application which replaces the list keeps the usual plugins.
    FilePathList folders = _libraryFilePath;
    folders.push_back(files::ownLibraryFolder());
    const std::string simpleName = getSimpleFileName(fileName);
    for (const std::string& folder : folders)
        for (const std::string& name : {fileName, simpleName, concatPaths(files::pluginFolder, simpleName)})
            if (std::string found = findFileInDirectory(name, folder, caseSensitivity); usable(found)) return found;
    return usable(fileName) ? fileName : "";
}

} // namespace osgDB
