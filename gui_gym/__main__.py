from gui_gym.cli import main

main()
