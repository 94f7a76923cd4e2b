import "./ui";
import { createRoot } from "react-dom/client";
import { Root } from "./Root";

createRoot(document.getElementById("app")!).render(<Root />);
