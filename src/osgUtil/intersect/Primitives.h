#pragma once

#include <osg/KdTree>
#include <osg/PrimitiveAssembly>
#include <osgUtil/IntersectionVisitor>

#include <span>

// A search is told of primitives by `test(vertices, primitive number, one to four indices)`.
namespace osgUtil::intersect
{

/// The drawable's tree, if the visitor allows it and it is fit for use.
inline const osg::KdTree* treeOf(const IntersectionVisitor& iv, const osg::Drawable& drawable)
{
    const auto* tree = iv.getUseKdTreeWhenAvailable() ? dynamic_cast<const osg::KdTree*>(drawable.getShape()) : nullptr;
    return tree && tree->getVertices() && !tree->getNodes().empty() && !tree->isStaleFor(drawable) ? tree : nullptr;
}

/// Shows a search all the primitives of a drawable. The Assembly decides which ones count, and splits quads or not.
template<class Search, template<class> class Assembly = osg::detail::AllPrimitives>
class EveryPrimitive : public osg::detail::VertexFunctorBase<EveryPrimitive<Search, Assembly>>
{
public:
    explicit EveryPrimitive(Search& search) : _search(search) {}

    template<class Indices> void assemble(GLenum mode, GLsizei count, Indices at)
    {
        // Where vertices are shared, what can be worked out for each is worked out once.
        if constexpr (requires { _search.classify({}); })
            _search.classify(unsigned(count) > this->_vertexArraySize
                                 ? std::span(this->_vertexArrayPtr, this->_vertexArraySize)
                                 : std::span<const osg::Vec3>());

        Numbering numbering{_search, this->_vertexArrayPtr, _next};
        if (numbering.vertices && !_search.done()) Assembly<Numbering>{numbering}.run(mode, count, at);
        _next = numbering.next;
    }

private:
    struct Numbering
    {
        template<class... Index> [[gnu::always_inline]] void operator()(Index... corner)
        {
            search.test(vertices, next++, corner...);
        }

        Search& search;
        const osg::Vec3* vertices;
        unsigned next;
    };

    Search& _search;
    unsigned _next = 0;
};

/// What KdTree::intersect() needs. Branches are asked of the search's `reaches(box)`.
template<class Search> struct TreeWalk
{
    bool enter(const osg::BoundingBox& box) { return !search.done() && search.reaches(box); }
    void leave() {}

    template<class... Index> void intersect(const osg::Vec3Array* vertices, unsigned number, Index... corner)
    {
        if (((corner < vertices->size()) && ...)) search.test(vertices->asVector().data(), number, corner...);
    }

    Search& search;
};

} // namespace osgUtil::intersect
