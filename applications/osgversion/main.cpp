// Prints the version of the API, in the forms that build scripts ask for.
#include <OpenThreads/Version>
#include <osg/BoundingBox>
#include <osg/BoundingSphere>
#include <osg/Matrix>
#include <osg/Plane>
#include <osg/Quat>
#include <osg/Version>

#include <cstdlib>
#include <iostream>
#include <map>
#include <string>

namespace
{

template<class T> std::string precisionOf()
{
    return sizeof(typename T::value_type) == sizeof(float) ? "float" : "double";
}

} // namespace

int main(int argc, char** argv)
{
    const std::map<std::string, std::string> answers = {
        {"--version-number", osgGetVersion()},
        {"--major-number", std::to_string(OPENSCENEGRAPH_MAJOR_VERSION)},
        {"--minor-number", std::to_string(OPENSCENEGRAPH_MINOR_VERSION)},
        {"--patch-number", std::to_string(OPENSCENEGRAPH_PATCH_VERSION)},
        {"--so-number", osgGetSOVersion()},
        {"--composed-version-number", OSG_COMPOSED_VERSION},
        {"--openthreads-version-number", OpenThreadsGetVersion()},
        {"--openthreads-soversion-number", OpenThreadsGetSOVersion()},
        {"BoundingBox::value_type", precisionOf<osg::BoundingBox>()},
        {"BoundingSphere::value_type", precisionOf<osg::BoundingSphere>()},
        {"Matrix::value_type", precisionOf<osg::Matrix>()},
        {"Plane::value_type", precisionOf<osg::Plane>()},
        {"Quat::value_type", precisionOf<osg::Quat>()}};

    if (argc == 1) std::cout << osgGetLibraryName() << ' ' << osgGetVersion() << '\n';
    for (int i = 1; i < argc; ++i)
    {
        const std::string question = argv[i];
        if (question == "-h" || question == "--help")
        {
            std::cout << "Usage: osgversion [question]\nQuestions:\n";
            for (const auto& entry : answers) std::cout << "  " << entry.first << '\n';
        }
        else if (answers.contains(question))
            std::cout << answers.at(question) << '\n';
        else
        {
            std::cerr << "osgversion: unknown option " << question << "; see --help\n";
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
