package pyrdd

import (
	py "stagecraft/engine/internal/python"
	"stagecraft/engine/internal/rdd"
	"stagecraft/engine/internal/sparkerr"
)

// Scripts reach through sc._jsc to list what is cached, or to drop it all.
type (
	javaContext struct{ graph *rdd.Graph }
	persisted   struct{ node *rdd.Node }
)

var (
	javaContextClass = py.NewClass("org.apache.spark.api.java.JavaSparkContext")
	persistedClass   = py.NewClass("org.apache.spark.api.java.JavaRDD")
	javaMapClass     = py.NewClass("py4j.java_collections.JavaMap", py.DictClass)
)

func (javaContext) Class() *py.Class { return javaContextClass }
func (persisted) Class() *py.Class   { return persistedClass }

// Both stay on the driver.
func (javaContext) Copy(*py.Copier) py.Value { panic(sparkerr.Unsupported("a JVM object in a task")) }
func (persisted) Copy(*py.Copier) py.Value   { panic(sparkerr.Unsupported("a JVM object in a task")) }

func init() {
	py.Getter(contextClass, "_jsc", func(_ *py.Thread, c *Context) py.Value { return javaContext{c.env.Scheduler.Graph} })
	py.Method(javaContextClass, "getPersistentRDDs()", func(t *py.Thread, c javaContext, _ py.Args) py.Value {
		byID := py.NewDict()
		for _, node := range c.graph.Persisted() {
			byID.Set(t, py.Int(node.ID), persisted{node})
		}
		return t.NewInstance(javaMapClass, byID)
	})
	py.Method(javaMapClass, "size()", func(t *py.Thread, m py.Value, _ py.Args) py.Value { return py.Int(t.Len(m)) })
	py.Method(javaMapClass, "isEmpty()", func(t *py.Thread, m py.Value, _ py.Args) py.Value { return py.Bool(t.Len(m) == 0) })
	py.Method(persistedClass, "unpersist(blocking=False)", func(_ *py.Thread, r persisted, _ py.Args) py.Value {
		r.node.Unpersist()
		return r
	})
	py.Method(persistedClass, "__repr__()", func(*py.Thread, persisted, py.Args) py.Value { panic(sparkerr.Unsupported("printing a JavaRDD")) })
	for _, c := range []*py.Class{javaContextClass, persistedClass} {
		py.Method(c, "__getattr__(name)", func(_ *py.Thread, _ py.Value, a py.Args) py.Value {
			panic(sparkerr.Unsupported("the JVM method %s.%s", c.Name, a.Str(0)))
		})
	}
}
